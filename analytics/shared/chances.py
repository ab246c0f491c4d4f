"""What the games' reviews share."""

from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.lib.intervals import Z_95
from games.rules.position import Position

Array = NDArray[Any]
SEED = 1
MOST_ROLLOUTS = 4000
FEWEST_ROLLOUTS = 100


def simulation_error(rollouts: int | None) -> float:
    """The 95% margin of an even chance, which is the widest."""
    return Z_95 / 2 / sqrt(rollouts) if rollouts else 0.0


def rollouts_within(budget: int, cost_of_one: int) -> int:
    """A long match gets fewer from each position, down to a least number."""
    return min(max(budget // cost_of_one, FEWEST_ROLLOUTS), MOST_ROLLOUTS)


def win_shares(scores: Array, position: Position) -> Array:
    """Who won, by seat and rollout, given the final scores. Level winners share the win.

    A seat that has resigned cannot win. One that is away is expected back.
    """
    merit = scores * (-1.0 if position.game.low_score_wins else 1.0)
    merit[[where == "resigned" for where in position.presence]] = -np.inf
    won = merit == merit.max(axis=0)
    return np.asarray(won / won.sum(axis=0))


def final_shares(position: Position) -> Array:
    won = np.array(position.ranks) == 1
    return np.asarray(won / won.sum())


def rounded(chances: Array) -> list[float]:
    return [round(float(chance), 7) for chance in chances]
