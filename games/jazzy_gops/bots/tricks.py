"""Every way in which a trick can go, and the mixes that no seat can gain much by leaving."""

from typing import NamedTuple

import numpy as np

from games.jazzy_gops.bots.batch import LAST, NEXT, RANKS, SEATS, Array, Batch

ROUNDS = 40
ROUNDING = 1e-9


class Tricks(NamedTuple):
    """Each set of three bids that some positions allow, in the order of the positions."""

    shown: Batch
    position: Array
    ranks: Array
    """By seat and trick."""

    @classmethod
    def of(cls, shown: Batch) -> "Tricks":
        position, ranks = np.arange(shown.size), np.empty((0, shown.size), int)
        for can_bid in shown.can_bid():
            row, rank = np.nonzero(can_bid.T[position])
            position, ranks = position[row], np.vstack([ranks[:, row], RANKS[rank]])
        return cls(shown, position, ranks)

    def played(self) -> Batch:
        return self.shown.take(self.position).after_bids(self.ranks)

    def at_random(self) -> Array:
        """The mixes of seats that make any bid as often as any other."""
        can_bid = self.shown.can_bid()
        return np.asarray(can_bid / can_bid.sum(axis=1, keepdims=True))

    def odds(self, mixes: Array) -> Array:
        """Of each seat's bid in each trick, given mixes by seat, rank and position."""
        return np.asarray(mixes[SEATS, self.ranks - 1, self.position])

    def mean(self, values: Array, mixes: Array) -> Array:
        """Turns values by trick, on the last axis, into values by position."""
        return sum_by(self.position, values * self.odds(mixes).prod(axis=0))

    def sure_wins(self, chances: Array) -> Array:
        """By seat, rank and position: whether that bid wins the match against any other two."""
        sure = self.shown.can_bid()
        seat, trick = np.nonzero(chances < 1 - ROUNDING)
        sure[seat, self.ranks[seat, trick] - 1, self.position[trick]] = False
        return sure

    def equilibrium(self, chances: Array) -> Array:
        """Mixes by seat, rank and position, given each seat's chance after each trick.

        It is predictive regret matching: each seat leans to the bids that it wishes it had made.
        """
        mixes = self.at_random()
        if len(self.position) == self.shown.size:
            return mixes
        # Only the legal bids are kept, as one flat array. A seat's bids in a position are a hand.
        legal = np.flatnonzero(mixes)
        seat, _, position = np.unravel_index(legal, mixes.shape)
        hand = seat * self.shown.size + position
        bids = ((mixes > 0).cumsum() - 1).reshape(mixes.shape)[SEATS, self.ranks - 1, self.position]
        own, next_seats, last_seats = bids.ravel(), bids[NEXT].ravel(), bids[LAST].ravel()
        chances, mix = chances.astype(float).ravel(), mixes.take(legal)
        regrets, total = np.zeros((2, len(legal)))
        for done in range(ROUNDS):
            gains = np.bincount(own, chances * mix[next_seats] * mix[last_seats])
            gains -= np.bincount(hand, gains * mix)[hand]
            regrets = np.maximum(regrets + gains, 0.0)
            mix = np.maximum(regrets + gains, 1e-12)
            mix /= np.bincount(hand, mix)[hand]
            total += mix * done**2.0
        np.put(mixes, legal, total / np.bincount(hand, total)[hand])
        return mixes


def sum_by(position: Array, values: Array) -> Array:
    """Adds up the last axis by position. ``position`` rises, and leaves none out."""
    return np.asarray(np.add.reduceat(values, np.flatnonzero(np.diff(position, prepend=-1)), -1))
