"""A card's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from analytics.cards.selectors import RECENT_MATCHES, card_report, guide_of
from analytics.ratings.selectors.leaderboards import people_to_offer
from analytics.scopes.views import preview, scope_and_context


@require_safe
def card_page(request: HttpRequest, slug: str, card: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    report, guide = card_report(scope, card), guide_of(scope.game)
    heading = scope.narrowing(f"The {report.name}")
    context |= {
        "report": report,
        "under_tab": "cards",
        "guide": guide,
        "other_games_path": reverse("cards", args=[slug]),
        "heading": heading,
        "asked": scope.query,
        "questions": guide.questions(report.card),
        "recent_matches": RECENT_MATCHES,
        "people": people_to_offer(scope),
        "preview": preview(scope, heading, report.figures[0].lesson),
    }
    return render(request, "cards/card.html", context)
