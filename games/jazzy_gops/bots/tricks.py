"""Every way in which a trick can go, and the mixes that no seat can gain much by leaving."""

from typing import NamedTuple

import numpy as np

from games.jazzy_gops.bots.batch import LAST, NEXT, RANKS, SEATS, Array, Batch

ROUNDS = 40
ROUNDS_BETWEEN_CHECKS = 10
# The share of its rivals' bids that each seat expects to be made at random.
CARELESSNESS = 0.1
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

    def equilibrium(self, chances: Array, rounds: int = ROUNDS) -> Array:
        """Mixes by seat, rank and position, given each seat's chance after each trick.

        It is predictive regret matching: each seat leans to the bids that it wishes it had made.
        Among three that need not settle, so the mixes that are hardest to gain against are kept.
        """
        mixes = self.at_random()
        if len(self.position) == self.shown.size:
            return mixes
        bids = _LegalBids(self, chances)
        mix = kept = at_random = mixes.take(bids.places)
        regrets, total = np.zeros((2, len(mix)))
        least = np.full(self.shown.size, np.inf)
        for done in range(1, rounds + 1):
            gains = bids.gains(mix, mix + CARELESSNESS * (at_random - mix))
            regrets = np.maximum(regrets + gains, 0.0)
            mix = bids.as_mixes(np.maximum(regrets + gains, 1e-12))
            total += mix * done**2.0
            if done % ROUNDS_BETWEEN_CHECKS == 0:
                for tried in (bids.as_mixes(total), mix):
                    gap = bids.gap(tried)
                    kept = np.where((gap < least)[bids.position], tried, kept)
                    least = np.minimum(gap, least)
        np.put(mixes, bids.places, kept)
        return mixes


class _LegalBids:
    """Every seat's, in every position, as one flat array. Those of one seat there are a hand."""

    def __init__(self, tricks: Tricks, chances: Array) -> None:
        can_bid = tricks.shown.can_bid()
        self.places = np.flatnonzero(can_bid)
        seat, _, self.position = np.unravel_index(self.places, can_bid.shape)
        self.hand, self.hands = seat * tricks.shown.size + self.position, 3 * tricks.shown.size
        numbers = (can_bid.cumsum() - 1).reshape(can_bid.shape)
        made = numbers[SEATS, tricks.ranks - 1, tricks.position]
        self.own, self.next, self.last = made.ravel(), made[NEXT].ravel(), made[LAST].ravel()
        self.chances = chances.astype(float).ravel()

    def as_mixes(self, weights: Array) -> Array:
        return np.asarray(weights / np.bincount(self.hand, weights)[self.hand])

    def gains(self, own: Array, rivals: Array) -> Array:
        """What each bid gains on its seat's own mix."""
        values = np.bincount(self.own, self.chances * rivals[self.next] * rivals[self.last])
        return np.asarray(values - np.bincount(self.hand, values * own)[self.hand])

    def gap(self, mixes: Array) -> Array:
        """By position, the most that each seat could gain by leaving its mix, added up."""
        most = np.zeros(self.hands)
        np.maximum.at(most, self.hand, self.gains(mixes, mixes))
        return np.asarray(most.reshape(3, -1).sum(axis=0))


def sum_by(position: Array, values: Array) -> Array:
    """Adds up the last axis by position. ``position`` rises, and leaves none out."""
    return np.asarray(np.add.reduceat(values, np.flatnonzero(np.diff(position, prepend=-1)), -1))
