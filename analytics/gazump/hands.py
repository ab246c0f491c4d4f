"""Every opening hand of Gazump, and its chance under strong play. A hand goes by its number."""

from functools import cache
from itertools import combinations_with_replacement
from math import comb
from pathlib import Path

import numpy as np

from analytics.shared.chances import Array
from games.gazump.turns import CARDS, COPIES, HAND_SIZE, Cards

# `python -m bench.strong_cases` makes it again.
FILE = Path(__file__).with_name("strong_hands.npz")
CHANCE_PARTS = 1000
# All choices of six cards, less those with five or six alike.
COUNT = comb(len(CARDS) + HAND_SIZE - 1, HAND_SIZE) - len(CARDS) ** 2


@cache
def all_hands() -> list[Cards]:
    """In order, so that bisection finds a hand's number."""
    hands = combinations_with_replacement(CARDS, HAND_SIZE)
    return [hand for hand in hands if max(map(hand.count, hand)) <= COPIES]


@cache
def copies() -> Array:
    """By card and hand. There is no card 0."""
    hands = np.array(all_hands())
    return np.stack([(hands == card).sum(axis=1) for card in (0, *CARDS)]).astype(np.int8)


@cache
def frequencies() -> Array:
    """The number of ways to be dealt each hand."""
    ways = np.array([comb(COPIES, held) for held in range(COPIES + 1)])
    return np.asarray(ways[copies()].prod(axis=0))


@cache
def chances(players: int) -> Array:
    """From any seat, where everyone plays strongly."""
    with np.load(FILE) as stored:
        return np.asarray(stored[str(players)] / CHANCE_PARTS)


def chance_of(fitting: Array, players: int) -> float | None:
    """Of a hand that is dealt at random, and turns out to be one of these."""
    if not fitting.any():
        return None
    return float(np.average(chances(players)[fitting], weights=frequencies()[fitting]))
