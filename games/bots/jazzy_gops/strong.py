"""The strong Jazzy Gops bot. It draws its bid from a mix, so that no habit can count on it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from games.bots.jazzy_gops.batch import Array, Batch, Fields, fields_of
from games.bots.jazzy_gops.lookahead import Lookahead, is_solved, without_rare_bids
from games.bots.jazzy_gops.tricks import Tricks
from games.rules.jazzy_gops.cards import rank_of
from games.rules.protocol import Move

# Enough to follow the last two tricks to the end of the deal.
BUDGET = 200


def choose(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    shares = mixes_at(fields_of(view))[view["seat"], :, 0].tolist()
    return rng.choices(moves, [shares[rank_of(move) - 1] for move in moves])[0]


@lru_cache(maxsize=8)
def mixes_at(position: Fields) -> Array:
    """Every seat's, which two bots at one table work out only once."""
    shown, lookahead = Batch.from_fields(position), Lookahead(BUDGET)
    if not is_solved(shown):
        return without_rare_bids(lookahead.networks.all_mixes(shown))
    tricks = Tricks.of(shown)
    return lookahead.mixes(tricks, lookahead.values(tricks.played()))
