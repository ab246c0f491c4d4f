"""The strong Jazzy Gops bot. It draws its bid from a mix, so that no habit can count on it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from games.jazzy_gops.bots.batch import Array, Batch, Fields, fields_of
from games.jazzy_gops.bots.lookahead import Lookahead, is_solved, without_rare_bids
from games.jazzy_gops.bots.tricks import Tricks
from games.jazzy_gops.cards import rank_of
from games.rules.protocol import Move

# Enough to follow the last two tricks to the end of the deal.
BUDGET = 200
# Three cost five times as much, which is spent only this near to the target.
CLOSING_BUDGET, CLOSING_POINTS = 20_000, 40


def choose(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    shares = mixes_at(fields_of(view))[view["seat"], :, 0].tolist()
    return rng.choices(moves, [shares[rank_of(move) - 1] for move in moves])[0]


@lru_cache(maxsize=8)
def mixes_at(position: Fields) -> Array:
    """Every seat's, which two bots at one table work out only once."""
    shown = Batch.from_fields(position)
    is_closing = shown.prizes_left <= 3 and shown.target - shown.scores.max() <= CLOSING_POINTS
    lookahead = Lookahead(CLOSING_BUDGET if is_closing else BUDGET)
    if not is_solved(shown):
        return without_rare_bids(lookahead.networks.all_mixes(shown))
    tricks = Tricks.of(shown)
    chances = lookahead.values(tricks.played())
    # An equilibrium may hold a bid that wins only while no rival strays from it.
    sure = tricks.sure_wins(chances)
    mixes = np.where(sure.any(axis=1, keepdims=True), sure, lookahead.mixes(tricks, chances))
    return np.asarray(mixes / mixes.sum(axis=1, keepdims=True))
