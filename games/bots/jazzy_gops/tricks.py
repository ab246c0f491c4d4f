"""Every way in which a trick can go, and the mixes that no seat can gain much by leaving."""

from typing import NamedTuple

import numpy as np

from games.bots.jazzy_gops.batch import LAST, NEXT, RANKS, SEATS, Array, Batch

ROUNDS = 40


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

    def equilibrium(self, chances: Array) -> Array:
        """Mixes by seat, rank and position, given each seat's chance after each trick.

        It is predictive regret matching: each seat leans to the bids that it wishes it had made.
        """
        mixes = self.at_random()
        if len(self.position) == self.shown.size:
            return mixes
        slots = np.ravel_multi_index((SEATS, self.ranks - 1, self.position), mixes.shape)
        own, next_seats, last_seats = slots.ravel(), slots[NEXT].ravel(), slots[LAST].ravel()
        regrets, total, least = np.zeros(mixes.shape), np.zeros(mixes.shape), (mixes > 0) * 1e-12
        chances = chances.astype(float).ravel()
        for done in range(ROUNDS):
            weighed = chances * mixes.take(next_seats) * mixes.take(last_seats)
            gains = np.bincount(own, weighed, mixes.size).reshape(mixes.shape)
            gains -= np.add.reduce(gains * mixes, 1, keepdims=True)
            regrets = np.maximum(regrets + gains, 0.0)
            mixes = np.maximum(regrets + gains, least)
            mixes /= np.add.reduce(mixes, 1, keepdims=True)
            total += mixes * done**2.0
        return np.asarray(total / total.sum(axis=1, keepdims=True))


def sum_by(position: Array, values: Array) -> Array:
    """Adds up the last axis by position. ``position`` rises, and leaves none out."""
    return np.asarray(np.add.reduceat(values, np.flatnonzero(np.diff(position, prepend=-1)), -1))
