"""A match's review, as it is stored and sent. See docs/review.md."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from analytics.reviews.stories import stories
from analytics.shared.chances import final_shares, rounded
from analytics.shared.registry import analytics_of
from games.rules.position import PRESENT
from games.rules.record import Step

VERSION = 2
"""Raise it when a method changes, and each review is done again when it is next opened."""

MAX_TURNING_POINTS = 3
LEAST_SWING = 0.1


def review(steps: Sequence[Step], by_server: Collection[int] = ()) -> dict[str, Any]:
    """The same steps always give the same review. ``by_server`` numbers the unchosen moves."""
    last = steps[-1].after
    analytics = analytics_of(last.game.key)
    found = analytics.review(steps)
    chances = [*found.chances[:-1], final_shares(last)]
    decisions = [
        advice.as_decision(
            n,
            steps[n].event,
            by_server=n in by_server or steps[n].before.presence[advice.seat] != PRESENT,
        )
        for n, advice in found.advice.items()
    ]
    return {
        "method": "simulation" if found.rollouts else "exact",
        "rollouts": found.rollouts,
        "error": round(found.error, 4),
        "events": [{"n": n, "win_chance": rounded(each)} for n, each in enumerate(chances)],
        "turning_points": _turning_points(np.array(chances), found.error),
        **found.details,
        "decisions": decisions,
        "stories": stories(steps, found, decisions) if analytics.advise else [],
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
