"""The strong Gazump bot. It treats the game as a race, and keeps the hand that empties soonest.

Its own six cards have 64 positions, by which of them are in hand. It values each by how soon it
leads to an empty hand, with the other seats reduced to the chance that they hold each total.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.gazump.turns import CARDS, COPIES, FACES, GAZUMP_CARD, HAND_SIZE
from games.rules.protocol import Move

ROLLS = list(combinations_with_replacement(FACES, 2))
ROLL_CHANCES = np.array([(1 if low == high else 2) / 36 for low, high in ROLLS])
POSITIONS = np.arange(2**HAND_SIZE)
# The chance that nobody else goes out on any one roll.
PATIENCE = 0.96
SWEEPS = 40

Positions = NDArray[np.int64]


class Race:
    """A position has a bit set for each card in hand. A move that cannot be made leads to -1."""

    def __init__(self, view: Mapping[str, Any]) -> None:
        self.cards = [*view["hand"], *view["tables"][view["seat"]]]
        self.now = 2 ** len(view["hand"]) - 1
        pair = np.stack([self.after_playing(roll) for roll in ROLLS])
        total = np.stack([self.after_playing([sum(roll)]) for roll in ROLLS])
        picked_up = np.stack([self.after_picking_up(sum(roll)) for roll in ROLLS])
        gazumped = self.after_playing([GAZUMP_CARD])
        may_pass = np.array([[GAZUMP_CARD in roll] for roll in ROLLS])
        unheld = np.array([[_chance_unheld(view, sum(roll))] for roll in ROLLS])
        players = len(view["tables"])
        # Another's total reaches this seat only if the hands before it, about half, lack it.
        reaches = unheld ** (players / 2 / (players - 1))

        # The extra entry is what -1 finds: worse than anything.
        values = np.full(len(POSITIONS) + 1, 0.0)
        values[[0, -1]] = 1, -1
        for _ in range(SWEEPS):
            stay = values[:-1]
            hit = np.where(picked_up < 0, stay, np.maximum(values[picked_up], values[gazumped]))
            missed = unheld * hit + (1 - unheld) * stay
            played = np.maximum(values[pair], values[total])
            own = np.where(
                (total < 0) & (may_pass | (pair < 0)), np.maximum(played, missed), played
            )
            others = np.where(total < 0, missed, reaches * values[total] + (1 - reaches) * stay)
            values[1:-1] = PATIENCE * (ROLL_CHANCES @ (own + (players - 1) * others))[1:] / players
        self.values = values
        self.passing = dict(zip(ROLLS, missed[:, self.now], strict=True))

    def after_playing(self, cards: Sequence[int]) -> Positions:
        positions = POSITIONS
        for card in cards:
            positions = self._flip(positions, card, in_hand=True)
        return positions

    def after_picking_up(self, card: int) -> Positions:
        return self._flip(POSITIONS, card, in_hand=False)

    def _flip(self, positions: Positions, card: int, *, in_hand: bool) -> Positions:
        flipped = np.full_like(positions, -1)
        for index, own in enumerate(self.cards):
            if own == card:
                found = (positions >= 0) & ((positions >> index & 1) == in_hand)
                flipped = np.where(found, positions ^ 1 << index, flipped)
        return flipped


def choose(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    race = Race(view)

    def value(move: Move) -> float:
        if move["type"] == "pass":
            return float(race.passing[min(view["dice"]), max(view["dice"])])
        if move["type"] == "pick_up":
            return float(race.values[race.after_picking_up(move["card"])[race.now]])
        return float(race.values[race.after_playing(move.get("cards", [GAZUMP_CARD]))[race.now]])

    return max(moves, key=value)


def _chance_unheld(view: Mapping[str, Any], card: int) -> float:
    """The chance that no other hand holds the card."""
    seen = Counter([*view["hand"], *(card for table in view["tables"] for card in table)])
    unseen = len(CARDS) * COPIES - seen.total()
    held = sum(view["hand_sizes"]) - len(view["hand"])
    return comb(unseen - (COPIES - seen[card]), held) / comb(unseen, held)


def always_play(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    """The medium bot puts down as many cards as it can."""
    return max(moves, key=lambda move: len(move.get("cards", ())) + (move["type"] == "gazump"))


@dataclass(frozen=True)
class Hoarder:
    """A player of the demo's, with a habit for the figures to find."""

    share: float
    """How often they keep a card that they could put down."""

    def __call__(self, view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
        most = always_play(view, moves, rng)
        others = [move for move in moves if move != most]
        return others[0] if others and rng.random() < self.share else most
