"""The leaderboard, a player's record, and how each card fares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.charts.lines import career_chart
from analytics.ratings import ESTABLISHED_AFTER, START
from analytics.selectors import careers, figures, leaderboards
from analytics.selectors.scopes import Scope, matches_counted
from games.clubs.selectors import get_person
from games.clubs.views import club_context
from games.rules.registry import all_games, get_game
from games.tournaments.selectors.overviews import titles_of
from games.web.pagination import paginate

LISTED_MATCHES = 12
PLAYERS_A_PAGE = 100


def _scope_and_context(request: HttpRequest, slug: str) -> tuple[Scope, dict[str, Any]]:
    """With no game asked for, a page shows the one that the club plays most."""
    context = club_context(request, slug)
    club, games, query = context["club"], all_games(), request.GET.dict()
    counted = matches_counted(club)
    favourite = max(games, key=lambda game: counted.get(game.key, 0))
    scope = Scope.from_query(club, query, favourite.key)
    in_scope = matches_counted(club, scope.season) if scope.season else counted
    context |= {
        "scope": scope,
        "games": games,
        "game": get_game(scope.game),
        "seasons": list(club.seasons.all()),
        "has_results": bool(counted.get(scope.game)),
        "counted": in_scope.get(scope.game, 0),
    }
    return scope, context


@require_safe
def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    """Its chart follows the `player`, or else the reader, or else the leader."""
    scope, context = _scope_and_context(request, slug)
    board = leaderboards.Leaderboard(scope)
    page = paginate(request, board.player_ids, PLAYERS_A_PAGE)
    wanted = [each.pk for each in (scope.player, request.user) if each and each.pk]
    # Their own line is on every page, so that nobody has to look for it.
    entries = board.entries([*page.rows, *wanted])
    players = {entry.standing.player_id: entry.standing.player for entry in entries}
    followed = next((players[pk] for pk in (*wanted, *page.rows) if pk in players), None)
    history = careers.rating_history(scope, followed) if followed else []
    context |= {
        "board": board,
        "entries": entries,
        "page": page,
        "first_rating": START,
        "established_after": ESTABLISHED_AFTER,
        "titles": leaderboards.titles(scope.club, scope.game),
        "followed": followed,
        "chart": history and career_chart(history, scope.club),
    }
    return render(request, "analytics/leaderboard.html", context)


@require_safe
def player_page(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    scope, context = _scope_and_context(request, slug)
    career = careers.career(scope, get_person(scope.club, player))
    context |= {
        "career": career,
        "titles": titles_of(scope.club, career.player, scope.season),
        "habits": [habit for habit in career.habits if habit.finding],
        "chart": career.history and career_chart(career.history, scope.club),
        "results": careers.matches_behind(scope, career.player, career.history[-LISTED_MATCHES:]),
    }
    return render(request, "analytics/player.html", context)


@require_safe
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    scope, context = _scope_and_context(request, slug)
    regulars = leaderboards.most_active(Scope(scope.club, scope.game), PLAYERS_A_PAGE)
    # A filter that is on must be on show, even for someone who has never played this game.
    people = filter(None, {scope.player, *regulars})
    found = [figure for figure in figures.figures(scope) if figure.sample_size]
    context |= {
        "people": sorted(people, key=lambda player: player.name_key),
        "charted": [figure for figure in found if not figure.restates_rules],
        "uncharted": [figure for figure in found if figure.restates_rules],
    }
    return render(request, "analytics/cards.html", context)
