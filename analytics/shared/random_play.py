"""Chances in any game, by random play through its rules."""

from collections import deque
from collections.abc import Sequence
from random import Random

import numpy as np

from analytics.shared.chances import FEWEST_ROLLOUTS, SEED, Array, final_shares, simulation_error
from analytics.shared.estimate import Estimate
from games.rules.position import Position
from games.rules.protocol import Strategy, at_random
from games.rules.record import Step
from games.rules.simulation import play_out


def review(steps: Sequence[Step]) -> Estimate:
    found = [chances(after, FEWEST_ROLLOUTS) for _, _, after in steps]
    return Estimate(found, FEWEST_ROLLOUTS, simulation_error(FEWEST_ROLLOUTS))


def chances(position: Position, rollouts: int, strategy: Strategy = at_random) -> Array:
    rng, strategies = Random(SEED), [strategy] * len(position.presence)

    def ending() -> Position:
        last = deque(play_out(position, strategies, rng), maxlen=1)
        return last[0].after if last else position

    return np.asarray(np.mean([final_shares(ending()) for _ in range(rollouts)], axis=0))
