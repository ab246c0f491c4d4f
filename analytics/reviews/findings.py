"""A match's review, as it is stored and sent. See docs/review.md."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from analytics.reviews.stories import stories
from analytics.shared.chances import Array, final_shares, rounded
from analytics.shared.registry import analytics_of
from games.rules.position import PRESENT
from games.rules.record import Step

MAX_TURNING_POINTS = 3
LEAST_SWING = 0.1


def review(
    steps: Sequence[Step], by_server: Collection[int] = (), hinted: Collection[int] = ()
) -> dict[str, Any]:
    """The same steps always give the same review.

    ``by_server`` numbers the moves that nobody chose, and ``hinted`` those that followed a hint.
    """
    last = steps[-1].after
    analytics = analytics_of(last.game.key)
    found = analytics.review(steps)
    chances = np.array([*found.chances[:-1], final_shares(last)])
    before = np.vstack([np.full(chances.shape[1], 1 / chances.shape[1]), chances[:-1]])
    decisions = [
        advice.as_decision(
            n,
            steps[n].event,
            by_server=n in by_server or steps[n].before.presence[advice.seat] != PRESENT,
            hinted=n in hinted,
        )
        for n, advice in found.advice.items()
    ]
    return {
        "method": "simulation" if found.rollouts else "exact",
        "rollouts": found.rollouts,
        "error": round(found.error, 4),
        "events": [{"n": n, "win_chance": rounded(each)} for n, each in enumerate(chances)],
        "turning_points": _turning_points(chances - before, found.error),
        "deciding_moment": _deciding_moment(before, chances),
        **found.details,
        "decisions": decisions,
        "stories": stories(steps, found, decisions) if analytics.advise else [],
    }


def _turning_points(gains: Array, error: float) -> list[dict[str, Any]]:
    """The events that raised someone's chance the most."""
    swings = gains.max(axis=1)
    largest = np.argsort(-swings, kind="stable")[:MAX_TURNING_POINTS]
    return [
        _point(int(n), int(gains[n].argmax()), swings[n])
        for n in sorted(largest)
        if swings[n] >= max(LEAST_SWING, 2 * error)
    ]


def _deciding_moment(before: Array, after: Array) -> dict[str, Any]:
    """The event that gave the winner the most that they never lost again."""
    winner = int(after[-1].argmax())
    lowest_since = np.minimum.accumulate(after[::-1, winner])[::-1]
    n = int((lowest_since - before[:, winner]).argmax())
    return _point(n, winner, after[n, winner] - before[n, winner])


def _point(n: int, seat: int, swing: float) -> dict[str, Any]:
    return {"n": n, "seat": seat, "swing": round(float(swing), 4)}
