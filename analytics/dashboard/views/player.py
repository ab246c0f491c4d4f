"""A player's page in a club."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.dashboard.selectors.careers import career_of, matches_behind
from analytics.figures.selectors.cases import with_links
from analytics.practice.views import progress_context
from analytics.ratings.charts import career_chart
from analytics.ratings.rater import ESTABLISHED_AFTER
from analytics.ratings.selectors.changes import rating_changes_in
from analytics.scopes.views import preview, scope_and_context
from games.clubs.selectors import get_person, membership_of
from games.tournaments.selectors.overviews import titles_of

LISTED_MATCHES = 12


@require_safe
def player_page(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug, about=player)
    career = career_of(scope, get_person(scope.club, player))
    results = matches_behind(scope, career.player, career.history[-LISTED_MATCHES:])
    own = replace(scope, player=career.player)
    context |= {
        "career": career,
        "titles": titles_of(scope.club, career.player, scope.season),
        "habits": [with_links(habit, own) for habit in career.habits if habit.finding],
        "chart": career.history and career_chart(career.player, career.history, scope.club),
        "established_after": ESTABLISHED_AFTER,
        "preview": preview(scope, scope.narrowing(str(career.player)), "Rating, form and habits."),
        "results": results,
        "changes": rating_changes_in(results),
    }
    if career.player == request.user:
        context |= progress_context(career.player, scope.game)
    elif context["membership"]:
        context["may_challenge"] = membership_of(career.player, scope.club) is not None
    return render(request, "dashboard/player.html", context)
