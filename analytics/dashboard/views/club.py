"""A club's front page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.daily.selectors.days import today_in
from analytics.dashboard.views.home import LISTED, MOST_WAITING
from analytics.ratings.rater import ESTABLISHED_AFTER
from analytics.ratings.selectors import highlights
from analytics.ratings.selectors.changes import rating_changes_in
from analytics.ratings.selectors.leaderboards import Leaderboard
from analytics.scopes.selectors import Scope, matches_counted
from games.clubs.selectors import members_of
from games.clubs.views import club_context
from games.history.selectors.results import unseen_results
from games.matches.selectors import match_lists
from games.matches.selectors.bots import bot_records
from games.models import Club, Match, Player, Status, TournamentStatus
from games.rules.registry import all_games
from games.tournaments.selectors.lookups import UNFINISHED, tournaments_of
from games.tournaments.selectors.overviews import overviews
from games.web.pagination import paginate

RESULTS_LISTED = 6
TOURNAMENTS_LISTED = 5
MEMBERS_LISTED = 100


@require_safe
def club_page(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    club = context["club"]
    matches, held = match_lists.matches_in(club), tournaments_of(club)
    unfinished = held.filter(status__in=UNFINISHED)[:TOURNAMENTS_LISTED]
    last_finished = held.filter(status=TournamentStatus.FINISHED).order_by("-finished_at")[:1]
    waiting: list[Match] = []
    if isinstance(player := request.user, Player):
        waiting += match_lists.matches_waiting_on(player).filter(club=club)[:MOST_WAITING]
        context["unseen_results"] = unseen_results(player).filter(club=club)
        if context["membership"]:
            context |= {"days": today_in([club], player), "bots": bot_records(player).values()}
    others = matches.exclude(pk__in=[match.pk for match in waiting])
    results = match_lists.latest_ended(matches)[:RESULTS_LISTED]
    context |= {
        "waiting_here": waiting,
        "tournaments": overviews([*unfinished, *last_finished]),
        "members": paginate(request, members_of(club), MEMBERS_LISTED),
        "open": match_lists.with_open_seats(others)[:LISTED],
        "running": others.filter(status=Status.ACTIVE)[:LISTED],
        "results": results,
        "changes": rating_changes_in(results),
        "established_after": ESTABLISHED_AFTER,
        "highlights": _highlights(club),
    }
    return render(request, "dashboard/club.html", context)


def _highlights(club: Club) -> list[dict[str, Any]]:
    """For each game that the club has played, its favourite first."""
    counted = matches_counted(club)
    played = sorted((g for g in all_games() if counted.get(g.key)), key=lambda g: -counted[g.key])
    return [
        {
            "game": game,
            "board": Leaderboard(scope := Scope(club, game.key)),
            "in_form": highlights.in_form(scope),
            "records": highlights.club_records(scope),
        }
        for game in played
    ]
