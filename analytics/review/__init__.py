"""A finished match in hindsight. Plain Python: steps in, numbers out. See docs/review.md."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from analytics.review import any_game, gazump, jazzy_gops
from analytics.review.chances import Estimate, final_shares, rounded
from games.rules.record import Step

VERSION = 1
"""Raise it when a method changes, and each review is done again when it is next opened."""

MAX_TURNING_POINTS = 3
LEAST_SWING = 0.1

_BY_GAME: dict[str, Callable[[Sequence[Step]], Estimate]] = {
    "gazump": gazump.review,
    "jazzy_gops": jazzy_gops.review,
}


def review(steps: Sequence[Step]) -> dict[str, Any]:
    """The same steps always give the same review."""
    last = steps[-1].after
    found = _BY_GAME.get(last.game.key, any_game.review)(steps)
    chances = [*found.chances[:-1], final_shares(last)]
    return {
        "method": "simulation" if found.rollouts else "exact",
        "rollouts": found.rollouts,
        "error": round(found.error, 4),
        "events": [{"n": n, "win_chance": rounded(each)} for n, each in enumerate(chances)],
        "turning_points": _turning_points(np.array(chances), found.error),
        **found.details,
    }


def _turning_points(chances: Any, error: float) -> list[dict[str, Any]]:
    """The events that raised someone's chance the most."""
    gains = np.diff(chances, axis=0, prepend=1 / chances.shape[1])
    swings = gains.max(axis=1)
    largest = np.argsort(-swings, kind="stable")[:MAX_TURNING_POINTS]
    return [
        {"n": int(n), "seat": int(gains[n].argmax()), "swing": round(float(swings[n]), 4)}
        for n in sorted(largest)
        if swings[n] >= max(LEAST_SWING, 2 * error)
    ]
