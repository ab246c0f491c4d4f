"""The strong Jazzy Gops bot. It draws its bid from a mix, so that no habit can count on it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from games.jazzy_gops.bots.batch import Array, Batch, Fields, fields_of
from games.jazzy_gops.bots.lookahead import Lookahead
from games.jazzy_gops.bots.tricks import Tricks
from games.jazzy_gops.cards import rank_of
from games.rules.protocol import Move

# More than for the tricks that it looks ahead to, since a rival can use any gap in this one.
ROUNDS = 100
# A rarer bid is a leftover of solving, and no part of the mix.
LEAST_SHARE = 0.01


def choose(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    shares = mixes_at(fields_of(view))[view["seat"], :, 0].tolist()
    return rng.choices(moves, [shares[rank_of(move) - 1] for move in moves])[0]


@lru_cache(maxsize=8)
def mixes_at(position: Fields) -> Array:
    """Every seat's, which two bots at one table work out only once."""
    tricks = Tricks.of(Batch.from_fields(position))
    return mixes_given(tricks, Lookahead().values(tricks.played()))


def mixes_given(tricks: Tricks, chances: Array) -> Array:
    """By seat, rank and position, given each seat's chance after each trick."""
    mixes = tricks.equilibrium(chances, ROUNDS)
    # An equilibrium may hold a bid that wins only while no rival strays from it.
    sure = tricks.sure_wins(chances)
    mixes = np.where(sure.any(axis=1, keepdims=True), sure, mixes * (mixes >= LEAST_SHARE))
    return np.asarray(mixes / mixes.sum(axis=1, keepdims=True))
