"""The pages of practice: where it starts and ends, and one position."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from analytics.practice.charts import accuracy_chart
from analytics.practice.selectors import puzzles
from analytics.practice.selectors.progress import progress_of
from analytics.practice.selectors.puzzle_views import PuzzleView
from analytics.practice.services import answer_puzzle, deal_run
from games.lib.strict_json import parse_json
from games.matches.selectors.boards import build_board
from games.matches.selectors.seat_views import SeatView
from games.models import Player
from games.rules.registry import PACKAGES
from games.web.helpers import current_player, run_or_redirect

NOTHING_TO_DEAL = (
    "There is no position to practise just now. They come from the mistakes in your matches and "
    "your club’s, so play a game first."
)
page_and_form = require_http_methods(["GET", "HEAD", "POST"])


def progress_context(player: Player, game: str) -> dict[str, Any]:
    """For ``practice/_progress.html``."""
    progress = progress_of(player, game)
    has_a_line = sum(each.trend is not None for each in progress.points) > 1
    return {"progress": progress, "progress_chart": has_a_line and accuracy_chart(progress.points)}


@never_cache
@login_required
@page_and_form
def practice_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if request.method == "POST":
        if first := puzzles.next_unanswered(deal_run(player, request.POST.get("game"))[0]):
            return redirect(first)
        messages.info(request, NOTHING_TO_DEAL)
        return redirect("practice")
    run = puzzles.latest_run(player)
    context = {
        "run": run,
        "unanswered": puzzles.next_unanswered(run),
        "right": sum(each.is_right for each in run),
        "own_waiting": puzzles.count_own_waiting(player, list(PACKAGES)),
        "run_length": puzzles.RUN_LENGTH,
        "rest_days": puzzles.COMES_BACK_AFTER.days,
        "by_game": [progress_context(player, game) for game in PACKAGES],
    }
    return render(request, "practice/practice.html", context)


@never_cache
@login_required
@page_and_form
def puzzle_page(request: HttpRequest, puzzle: str) -> HttpResponse:
    player = current_player(request)
    if request.method == "POST":
        here = reverse("puzzle", args=[puzzle])

        def act() -> HttpResponse:
            answer_puzzle(player, puzzle, parse_json((request.POST.get("move") or "null").encode()))
            return redirect(f"{here}#answer")

        return run_or_redirect(request, act, here)
    shown, run = PuzzleView(puzzles.get_puzzle(player, puzzle)), puzzles.latest_run(player)
    context = {
        "shown": shown,
        "match": shown.match,
        "view": SeatView(shown.match, player),
        "board": build_board(shown.story, shown.frame, shown.seat.number),
        "run": run if shown.puzzle in run else [],
        "following": puzzles.next_unanswered(run),
        "rest_days": puzzles.COMES_BACK_AFTER.days,
    }
    return render(request, "practice/puzzle.html", context)
