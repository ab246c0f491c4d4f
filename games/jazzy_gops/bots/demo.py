"""The demo's bidders. Each has a habit, so that the figures have something to find."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.jazzy_gops.cards import FIXED_POINTS, JOKER, ORDER, rank_of
from games.rules.protocol import Move

POINTS = {**FIXED_POINTS, "J": 3, "K": 8, JOKER: 10}
BIDS_BY_POINTS = {prize: points + 3 for prize, points in POINTS.items()}
# A Queen looks grand, and is worth nothing.
BIDS_BY_LOOKS = {**BIDS_BY_POINTS, "Q": ORDER["Q"]}
BIDS_FOR_FEWEST = {prize: 12 - points for prize, points in POINTS.items()}


@dataclass(frozen=True)
class Bidder:
    bids: Mapping[str, int]
    """The rank that they have in mind for each prize."""
    wobble: float
    """How far they stray from it."""

    def __call__(self, view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
        wanted = rng.gauss(self.bids[view["prize"][0]], self.wobble)
        return min(moves, key=lambda move: abs(rank_of(move) - wanted))


BIDDERS = [
    Bidder(BIDS_BY_LOOKS, 2),
    Bidder(ORDER, 1.5),
    Bidder(BIDS_FOR_FEWEST, 2),
    Bidder(BIDS_BY_POINTS, 0.7),
    Bidder(ORDER, 6),
    Bidder(BIDS_BY_LOOKS, 4),
    Bidder(ORDER, 2.5),
    Bidder(BIDS_BY_LOOKS, 8),
]
