"""The leaderboard, and how each card fares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics import charts, selectors
from analytics.figures import Figure
from games.rules.registry import all_games, get_game
from games.selectors.clubs import get_club

CHARTED_PLAYERS = 8


def _context(request: HttpRequest, slug: str) -> dict[str, Any]:
    """With no game asked for, the page shows the one that the club plays most."""
    club = get_club(request.user, slug)
    counted, games = selectors.matches_counted(club), all_games()
    if asked := request.GET.get("game"):
        game = get_game(asked)
    else:
        game = max(games, key=lambda game: counted.get(game.key, 0))
    return {"club": club, "games": games, "game": game, "counted": counted.get(game.key, 0)}


@require_safe
def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    context = _context(request, slug)
    entries = selectors.leaderboard(context["club"], context["game"].key)
    histories = selectors.rating_histories(context["club"], context["game"].key)
    lines = [
        (e.player.username, histories[e.player.pk]) for e in entries if e.player.pk in histories
    ]
    context |= {"entries": entries, "chart": charts.rating_chart(lines[:CHARTED_PLAYERS])}
    return render(request, "analytics/leaderboard.html", context)


@require_safe
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    context = _context(request, slug)
    context["panels"] = [
        {"figure": figure, "chart": charts.figure_chart(figure), "table": _table(figure)}
        for figure in selectors.figures(context["club"], context["game"].key)
        if figure.sample_size
    ]
    return render(request, "analytics/cards.html", context)


def _table(figure: Figure) -> list[list[str]]:
    return [
        [*(_cell(row[key]) for key in figure.columns), " to ".join(map(_cell, row["interval"]))]
        for row in figure.rows
    ]


def _cell(value: object) -> str:
    if value is None:
        return "none"
    if isinstance(value, float):
        return f"{value:.1%}"
    return f"{value:,}" if isinstance(value, int) else str(value)
