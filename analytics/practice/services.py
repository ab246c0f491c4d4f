"""Deals a run of puzzles, and judges each answer."""

from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from analytics.models import Puzzle
from analytics.practice.selectors.puzzles import (
    get_puzzle,
    latest_run,
    mistakes_to_deal,
    next_unanswered,
)
from analytics.scopes.replays import replays_of
from analytics.shared.advice import option_for
from analytics.shared.registry import analytics_of
from games.accounts.selectors import lock_player
from games.errors import Code, Refusal
from games.lib import rate_limits
from games.models import Player
from games.rules.registry import PACKAGES, get_game


@transaction.atomic
def deal_run(player: Player, game: str | None = None) -> tuple[list[Puzzle], bool]:
    """Returns a run, and whether it is new. An unfinished one stands, if it is of that game."""
    games = [get_game(game).key] if game else list(PACKAGES)
    lock_player(player)
    run = latest_run(player)
    if next_unanswered(run) and all(each.mistake.game in games for each in run):
        return run, False
    if not (mistakes := mistakes_to_deal(player, games)):
        return [], False
    dealt = Puzzle.objects.filter(player=player)
    number = (dealt.aggregate(last=Max("run"))["last"] or 0) + 1
    for place, mistake in enumerate(mistakes, start=1):
        puzzle = dealt.filter(mistake=mistake).first() or Puzzle(player=player, mistake=mistake)
        puzzle.misses += puzzle.answered_at is not None
        puzzle.run, puzzle.place = number, place
        puzzle.answered_at = puzzle.move = puzzle.decision = None
        puzzle.save()
    return latest_run(player), True


def answer_puzzle(player: Player, public_id: str, move: object) -> tuple[Puzzle, bool]:
    """Returns it, and whether the answer is new. No move gives up. Any good one is right."""
    puzzle, is_new = get_puzzle(player, public_id), False
    if puzzle.answered_at is None:
        rate_limits.ANSWERS.count(player.pk)
        decision = _decision(puzzle)
        picked = option_for(decision, move)
        answer = {"move": picked["move"], "is_right": picked["good"]} if picked else {}
        # Of two answers at once, the first stands.
        unanswered = Puzzle.objects.filter(pk=puzzle.pk, answered_at=None)
        is_new = bool(unanswered.update(answered_at=timezone.now(), decision=decision, **answer))
        puzzle = get_puzzle(player, public_id)
    if puzzle.move != move:
        raise Refusal(Code.ANSWERED, "You have answered this one already, and that answer stands.")
    return puzzle, is_new


def _decision(puzzle: Puzzle) -> dict[str, Any]:
    """The coach is asked again, since most reviews are not kept whole. It always says the same."""
    seat, n = puzzle.mistake.seat, puzzle.mistake.n
    steps = replays_of([seat.match])[seat.match_id].steps
    advise = analytics_of(seat.match.game).advise
    assert advise is not None
    advice = advise(steps[:n], seat.number)
    return advice.as_decision(n, steps[n].event, by_server=False, hinted=False)
