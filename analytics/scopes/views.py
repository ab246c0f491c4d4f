"""The choice of game and season that a club's figures pages share."""

from typing import Any

from django.http import HttpRequest
from django.utils.http import urlencode

from analytics.scopes.selectors import Scope, matches_counted, matches_played
from games.clubs.selectors import get_person
from games.clubs.views import club_context
from games.rules.registry import all_games, get_game

KEPT_IN_ANOTHER_GAME = ("season", "first", "second")


def scope_and_context(
    request: HttpRequest, slug: str, about: str = ""
) -> tuple[Scope, dict[str, Any]]:
    """With no game asked for, it is the one played most by whom the page is about, or the club."""
    context = club_context(request, slug)
    club, games, query = context["club"], all_games(), request.GET.dict()
    counted = matches_counted(club)
    own = matches_played(club, get_person(club, about)) if about and not query.get("game") else {}
    favourite = max(games, key=lambda game: (own.get(game.key, 0), counted.get(game.key, 0)))
    scope = Scope.from_query(club, query, favourite.key)
    in_scope = matches_counted(club, scope.season) if scope.season else counted
    kept = {name: query[name] for name in KEPT_IN_ANOTHER_GAME if query.get(name)}
    context |= {
        "scope": scope,
        "games": [(game, "?" + urlencode(kept | {"game": game.key})) for game in games],
        "other_games_path": request.path,
        "game": get_game(scope.game),
        "seasons": list(club.seasons.all()),
        "has_results": bool(counted.get(scope.game)),
        "counted": in_scope.get(scope.game, 0),
    }
    return scope, context


def preview(scope: Scope, heading: str, text: str) -> dict[str, str]:
    """What a chat app shows of a link to a public club's page."""
    return {"title": f"{get_game(scope.game).title}: {heading}", "text": text}
