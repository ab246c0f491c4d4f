"""Ways to play Jazzy Gops that the strong bot has to withstand."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from games.jazzy_gops import cards
from games.jazzy_gops.bots.batch import Batch, fields_of
from games.jazzy_gops.bots.lookahead import Lookahead
from games.jazzy_gops.bots.strong import mixes_at
from games.jazzy_gops.bots.tricks import Tricks
from games.jazzy_gops.cards import ORDER, rank_of
from games.rules.protocol import Move, Strategy

View = Mapping[str, Any]


def nearest(moves: Sequence[Move], rank: int) -> Move:
    return min(moves, key=lambda move: abs(rank_of(move) - rank))


def always(rank: int, view: View, moves: Sequence[Move], rng: Random) -> Move:
    return nearest(moves, rank)


def prize_rank(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return nearest(moves, ORDER[view["prize"][-1]])


def points_plus(k: int, view: View, moves: Sequence[Move], rng: Random) -> Move:
    """The prize's points are what it would add to this seat's pile."""
    pile = [*view["piles"][view["seat"]], *view["prize"]]
    points = sum(cards.worth(pile, view["joker_copies"])) - view["points"][view["seat"]]
    return nearest(moves, points + k)


def best_response(weights: Path, view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Knows the very mixes that two strong bots draw from, and judges by the network given."""
    tricks, seat = Tricks.of(Batch.of(view)), view["seat"]
    chances = Lookahead(weights=weights).values(tricks.played())[seat]
    rivals = np.delete(tricks.odds(mixes_at(fields_of(view))), seat, axis=0).prod(axis=0)
    by_rank = np.bincount(tricks.ranks[seat], chances * rivals)
    return max(moves, key=lambda move: by_rank[rank_of(move)])


HABITS: dict[str, Strategy] = {
    "highest": partial(always, cards.HIGH_ACE),
    "lowest": partial(always, cards.LOW_ACE),
    "the prize's rank": prize_rank,
    # Beyond these, it is the lowest card or the highest for any one diamond.
    **{f"points {k:+}": partial(points_plus, k) for k in range(-8, 14)},
}
