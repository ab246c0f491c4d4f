"""How a match of any game was won, for the club's records."""

from collections.abc import Sequence

from games.rules.record import Step


def comeback(steps: Sequence[Step], winner: int) -> int:
    """The most that the winner ever trailed by."""
    best = min if steps[0].after.game.low_score_wins else max
    seen = {tuple(step.after.scores) for step in steps}
    return max(abs(best(scores) - scores[winner]) for scores in seen)


def margin(ranks: Sequence[int | None], scores: Sequence[int | None]) -> int | None:
    """Between the first and the second, if their scores are known."""
    first, second = sorted(range(len(ranks)), key=lambda seat: ranks[seat] or 0)[:2]
    ahead, behind = scores[first], scores[second]
    return None if ahead is None or behind is None else abs(ahead - behind)
