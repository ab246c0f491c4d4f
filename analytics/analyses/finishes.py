"""How a match of any game was won, for the club's records."""

from collections.abc import Sequence
from typing import Any

from games.rules.protocol import Game
from games.rules.record import Step


def comeback(steps: Sequence[Step], winner: int) -> int:
    """The most that the winner ever trailed by."""
    best = min if steps[0].after.game.low_score_wins else max
    seen = {tuple(step.after.scores) for step in steps}
    return max(abs(best(scores) - scores[winner]) for scores in seen)


def margin(game: Game[Any], ranks: Sequence[Any], scores: Sequence[int | None]) -> int | None:
    """How far a sole winner's score led the next. A typed result may not show that."""
    first, second = sorted(range(len(ranks)), key=ranks.__getitem__)[:2]
    ahead, behind = scores[first], scores[second]
    if ahead is None or behind is None or ranks[first] == ranks[second]:
        return None
    lead = behind - ahead if game.low_score_wins else ahead - behind
    return lead if lead > 0 else None
