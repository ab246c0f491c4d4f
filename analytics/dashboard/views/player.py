"""A player's page in a club."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.dashboard.selectors import career_of, matches_behind
from analytics.ratings.charts import career_chart
from analytics.ratings.selectors.changes import rating_changes_in
from analytics.scopes.views import scope_and_context
from games.clubs.selectors import get_person
from games.tournaments.selectors.overviews import titles_of

LISTED_MATCHES = 12


@require_safe
def player_page(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    career = career_of(scope, get_person(scope.club, player))
    results = matches_behind(scope, career.player, career.history[-LISTED_MATCHES:])
    context |= {
        "career": career,
        "titles": titles_of(scope.club, career.player, scope.season),
        "habits": [habit for habit in career.habits if habit.finding],
        "chart": career.history and career_chart(career.history, scope.club),
        "results": results,
        "changes": rating_changes_in(scope.club, results),
    }
    return render(request, "dashboard/player.html", context)
