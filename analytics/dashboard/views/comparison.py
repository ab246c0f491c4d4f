"""The page that sets two players side by side."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.dashboard.selectors.comparisons import compare
from analytics.figures.selectors.cases import cell_url
from analytics.ratings.charts import rivals_chart
from analytics.ratings.selectors.leaderboards import people_to_offer
from analytics.scopes.selectors import Scope
from analytics.scopes.views import preview, scope_and_context
from analytics.shared.differences import Difference
from games.clubs.selectors import get_person
from games.models import Player


@require_safe
def comparison_page(request: HttpRequest, slug: str) -> HttpResponse:
    """Until two different players are chosen, it only asks for them."""
    scope, context = scope_and_context(request, slug, request.GET.get("first", ""))
    named = (request.GET.get(name) for name in ("first", "second"))
    first, second = (get_person(scope.club, each) if each else None for each in named)
    context |= {
        "under_tab": "leaderboard",
        "chosen": {"first": first, "second": second},
        "people": people_to_offer(scope, first, second),
    }
    if first and second and first != second:
        comparison = compare(scope, first, second)
        histories = {each.player: each.history for each in comparison.both}
        context |= {
            "comparison": comparison,
            "habits": [_habit(scope, each, (first, second)) for each in comparison.habits],
            "chart": all(histories.values()) and rivals_chart(histories, scope.club),
            "preview": preview(scope, scope.narrowing(f"{first} or {second}?"), comparison.verdict),
        }
    return render(request, "dashboard/comparison.html", context)


def _habit(
    scope: Scope, habit: Difference, both: tuple[Player, Player]
) -> tuple[str, list[tuple[str, str]]]:
    """Its subject, and each player's value with the address of its cases."""
    urls = (cell_url(replace(scope, player=each), habit.figure, habit.row) for each in both)
    return habit.subject, list(zip(habit.both, urls, strict=True))
