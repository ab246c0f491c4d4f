"""The demo's players. Each has habits, so that the figures have something to find.

They go by rules of thumb, since the strong bot would take seconds to play so many matches.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from games.bots.gazump import always_play
from games.rules.jazzy_gops.cards import FIXED_POINTS, JOKER, ORDER, rank_of
from games.rules.protocol import Move
from games.rules.simulation import Strategy

View = Mapping[str, Any]

POINTS = {**FIXED_POINTS, "J": 3, "K": 8, JOKER: 10}
BIDS_BY_POINTS = {prize: points + 3 for prize, points in POINTS.items()}
# A Queen looks grand, and is worth nothing.
BIDS_BY_LOOKS = {**BIDS_BY_POINTS, "Q": ORDER["Q"]}
BIDS_FOR_FEWEST = {prize: 12 - points for prize, points in POINTS.items()}


class Habits(NamedTuple):
    bids: Mapping[str, int]
    """The rank that they have in mind for each prize."""
    wobble: float
    """How far they stray from it."""
    hoarding: float
    """How often, in Gazump, they keep a card that they could put down."""

    def jazzy_gops(self, view: View, moves: Sequence[Move], rng: Random) -> Move:
        wanted = rng.gauss(self.bids[view["prize"][0]], self.wobble)
        return min(moves, key=lambda move: abs(rank_of(move) - wanted))

    def gazump(self, view: View, moves: Sequence[Move], rng: Random) -> Move:
        most = always_play(view, moves, rng)
        others = [move for move in moves if move != most]
        return others[0] if others and rng.random() < self.hoarding else most


PLAYERS = {
    "Alder": Habits(BIDS_BY_LOOKS, 2, 0.1),
    "Birch": Habits(ORDER, 1.5, 0.9),
    "Cedar": Habits(BIDS_FOR_FEWEST, 2, 0.4),
    "Hazel": Habits(BIDS_BY_POINTS, 0.7, 0),
    "Juniper": Habits(ORDER, 6, 0.5),
    "Maple": Habits(BIDS_BY_LOOKS, 4, 0.2),
    "Rowan": Habits(ORDER, 2.5, 0),
    "Willow": Habits(BIDS_BY_LOOKS, 8, 1),
}


def seated(game: str, names: Iterable[str]) -> dict[str, Strategy]:
    return {name: getattr(PLAYERS[name], game) for name in names}
