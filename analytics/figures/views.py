"""The page of how each card fares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from analytics.figures.selectors.simulations import get_simulation
from analytics.figures.selectors.totals import backlog, figures, totals
from analytics.figures.statements import how_the_game_goes
from analytics.ratings.selectors.leaderboards import most_active
from analytics.scopes.selectors import Scope
from analytics.scopes.views import scope_and_context
from analytics.shared.registry import analytics_of
from analytics.shared.totals import SEATS, Totals
from games.rules.protocol import Game

PLAYERS_OFFERED = 100
FILTERS = ("season", "player", "players")


@require_safe
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    regulars = most_active(Scope(scope.club, scope.game), PLAYERS_OFFERED)
    # A filter that is on must be on show, even for someone who has never played this game.
    people = filter(None, {scope.player, *regulars})
    counted = totals(scope)
    context |= {
        "people": sorted(people, key=lambda player: player.name_key),
        "filters_in_words": _in_words(scope),
        "figures": [figure for figure in figures(scope, counted) if figure.sample_size],
        "backlog": backlog(scope, counted),
    }
    if analytics_of(scope.game).strong_play:
        context |= _lessons(request, context["game"], scope.table_size or _usual_table(counted))
    return render(request, "figures/cards.html", context)


def _usual_table(counted: Totals) -> int | None:
    return max(counted.by_size, key=lambda size: counted.by_size[size][SEATS] / size, default=None)


def _lessons(request: HttpRequest, game: Game[Any], table: int | None) -> dict[str, Any]:
    simulation = get_simulation(game, request.GET.get("table") or table, request.GET)
    return {
        "simulation": simulation,
        "lessons": how_the_game_goes(game.key, simulation),
        "lessons_query": "?" + urlencode({"players": simulation.players, **simulation.options}),
        "kept": {"game": game.key} | {k: request.GET[k] for k in FILTERS if k in request.GET},
        "readings": [
            (each, [(v, each.label_of(v)) for v in each.values], simulation.options[each.name])
            for each in game.readings
        ],
    }


def _in_words(scope: Scope) -> str:
    return format_html(
        "{}{}{}",
        format_html("has <bdi>{}</bdi> in it", scope.player) if scope.player else "was played",
        f" at a table of {scope.table_size}" if scope.table_size else "",
        f" in {scope.season}" if scope.season else "",
    )
