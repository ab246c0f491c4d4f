"""A season's page."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.ratings.rater import ESTABLISHED_AFTER
from analytics.scopes.views import preview, scope_and_context
from analytics.seasons.selectors import season_report
from games.rules.words import listed


@require_safe
def season_page(request: HttpRequest, slug: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    report = season_report(scope)
    title, improved = report.title, report.most_improved
    won = f"Champion: {listed(title.champions)}." if title and title.champions else ""
    news = f"{won} {improved.text if improved else ''}".strip()
    context |= {
        "scope": replace(scope, season=report.season),
        "counted": report.matches,
        "is_of_a_season": True,
        "under_tab": "leaderboard",
        "report": report,
        "established_after": ESTABLISHED_AFTER,
        "preview": preview(scope, report.season.name, news),
    }
    return render(request, "seasons/season.html", context)
