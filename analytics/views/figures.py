"""The leaderboard, a player's record, and how each card fares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics import charts, selectors
from analytics.figures import Figure
from analytics.ratings import ESTABLISHED_AFTER, START
from analytics.selectors import Scope
from games.clubs.selectors import get_person
from games.clubs.views import club_context
from games.rules.registry import all_games, get_game

CHARTED_PLAYERS = 8
LISTED_MATCHES = 12


def _scope_and_context(request: HttpRequest, slug: str) -> tuple[Scope, dict[str, Any]]:
    """With no game asked for, a page shows the one that the club plays most."""
    context = club_context(request, slug)
    club, games, query = context["club"], all_games(), request.GET.dict()
    counted = selectors.matches_counted(club)
    favourite = max(games, key=lambda game: counted.get(game.key, 0))
    scope = Scope.from_query(club, query, favourite.key)
    in_scope = selectors.matches_counted(club, scope.season) if scope.season else counted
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
    scope, context = _scope_and_context(request, slug)
    board, histories = selectors.leaderboard(scope), selectors.rating_histories(scope)
    players = [entry.standing.player for entry in board.entries]
    lines = [
        (player.username, histories[player.pk]) for player in players if player.pk in histories
    ]
    context |= {
        "board": board,
        "first_rating": START,
        "established_after": ESTABLISHED_AFTER,
        "titles": selectors.titles(scope.club, scope.game),
        "chart": charts.rating_chart(lines[:CHARTED_PLAYERS], scope.club.zone),
    }
    return render(request, "analytics/leaderboard.html", context)


@require_safe
def player_page(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    scope, context = _scope_and_context(request, slug)
    career = selectors.career(scope, get_person(scope.club, player))
    context |= {
        "career": career,
        "chart": charts.career_chart(career.history, scope.club.zone),
        "results": selectors.matches_behind(scope, career.player, career.history[-LISTED_MATCHES:]),
    }
    return render(request, "analytics/player.html", context)


@require_safe
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    scope, context = _scope_and_context(request, slug)
    everyone = selectors.leaderboard(Scope(scope.club, scope.game)).entries
    context["people"] = sorted((e.standing.player for e in everyone), key=lambda p: p.name_key)
    context["panels"] = [
        {"figure": figure, "chart": charts.figure_chart(figure), "table": _table(figure)}
        for figure in selectors.figures(scope)
        if figure.sample_size
    ]
    return render(request, "analytics/cards.html", context)


def _table(figure: Figure) -> list[list[str]]:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.1%}" if figure.is_rate else f"{value:.1f}"
        return f"{value:,}" if isinstance(value, int) else str(value or "none")

    return [
        [
            *(cell(row[key]) for key in figure.columns),
            " to ".join(map(cell, row["interval"] or [None])),
        ]
        for row in figure.rows
    ]
