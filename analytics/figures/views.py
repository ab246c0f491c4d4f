"""The page of how each card fares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from analytics.cases.views import cases_page
from analytics.figures.selectors.cases import finder, get_cell, with_links
from analytics.figures.selectors.simulations import get_simulation, usual_table
from analytics.figures.selectors.spread import spread_of
from analytics.figures.selectors.totals import backlog, figures, totals
from analytics.figures.statements import how_the_game_goes
from analytics.ratings.selectors.leaderboards import people_to_offer
from analytics.scopes.selectors import Scope
from analytics.scopes.views import preview, scope_and_context
from analytics.shared.registry import analytics_of
from analytics.shared.totals import SEATS
from games.rules.protocol import Game

FILTERS = ("season", "player", "players")


@require_safe
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    counted, analytics, game = totals(scope), analytics_of(scope.game), context["game"]
    own = [with_links(figure, scope) for figure in figures(scope, counted)]
    context |= {
        "people": people_to_offer(scope),
        "asked": scope.query,
        "query": f"?{urlencode(scope.query)}",
        "filters_in_words": _in_words(scope),
        "figures": [figure for figure in own if figure.sample_size],
        "backlog": backlog(scope, counted),
    }
    if analytics.strong_play:
        seats = {size: counts[SEATS] for size, counts in counted.by_size.items()}
        context |= _lessons(request, game, scope.table_size or usual_table(game, seats))
    if guide := analytics.card_guide:
        context |= {
            "guide": guide,
            "spread": spread_of(guide, own, context["lessons"]),
            "preview": preview(scope, scope.narrowing("How each card fares"), guide.spread_reading),
        }
    return render(request, "figures/cards.html", context)


@require_safe
def figure_cases_page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    cell = get_cell(scope, key, request.GET.get("row"), request.GET.get("column"))
    context["up"] = "The Cards tab", reverse("cards", args=[slug], query=scope.query, fragment=key)
    figure, row, column = cell
    count = f"{figure.columns[column]}: {row[column]:,}"
    context["cell"] = f"{scope.narrowing(figure.row_in_words(row))} · {count}"
    return cases_page(request, context, finder(scope.game, cell), figure.question)


def _lessons(request: HttpRequest, game: Game[Any], table: int) -> dict[str, Any]:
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
