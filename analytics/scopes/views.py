"""The choice of game and season that a club's figures pages share."""

from typing import Any

from django.http import HttpRequest

from analytics.scopes.selectors import Scope, matches_counted
from games.clubs.views import club_context
from games.rules.registry import all_games, get_game


def scope_and_context(request: HttpRequest, slug: str) -> tuple[Scope, dict[str, Any]]:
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
