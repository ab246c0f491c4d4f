"""Jazzy Gops's chances under strong play, from what every seat can see."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from analytics.shared.chances import Array
from games.jazzy_gops.bots.batch import TAKERS, Batch, fields_of
from games.jazzy_gops.bots.features import weight_of_a_deal
from games.jazzy_gops.bots.lookahead import Lookahead
from games.jazzy_gops.bots.strong import mixes_at
from games.jazzy_gops.bots.tricks import Tricks
from games.rules.position import PRESENT, Presence

BUDGET = 20_000
# How often a rival bids at random. So a win counts as sure only if it holds against every bid.
SLIP = 0.01


class Odds(Lookahead):
    """For one position, with a prize on show or a deal due.

    Each value has three more rows, of doubts: how much of that seat's chance rests on the network.
    A doubt is 0 where every line is followed to the end of the match.
    """

    def __init__(self, view: Mapping[str, Any], presence: Sequence[Presence]) -> None:
        super().__init__(BUDGET)
        self.presence, self.endings = np.array(presence)[:, None], 0
        root = Batch.of(view)
        if not view["prize"]:
            self.chances, self.doubts = self.estimate(root).reshape(2, 3)
            return
        self.tricks = Tricks.of(root)
        self.after = self.values(self.tricks.played())
        # The bot's own, since a trick can have several equilibria, and a bid must meet just one.
        self.strong = self._where_present(mixes_at(fields_of(view)), self.tricks)
        self.chances, self.doubts = self.tricks.mean(self.after, self.strong).reshape(2, 3)

    def given(self, seat: int, rank: int) -> Array:
        """The odds of each trick, for a seat that makes this bid and cannot see the others'."""
        mixes = (1 - SLIP) * self.strong + SLIP * self.tricks.at_random()
        others = np.delete(self.tricks.odds(mixes), seat, axis=0).prod(axis=0)
        return np.asarray(others * (self.tricks.ranks[seat] == rank))

    def takers_given(self, seat: int, rank: int) -> Array:
        """How likely each seat then is to take the prize."""
        takes = TAKERS[*self.tricks.ranks] == np.arange(3)[:, None]
        return np.asarray(takes @ self.given(seat, rank))

    def mixes(self, tricks: Tricks, values: Array) -> Array:
        return self._where_present(super().mixes(tricks, values), tricks)

    def _where_present(self, mixes: Array, tricks: Tricks) -> Array:
        """The server bids at random for a seat that has left."""
        return np.where(self.presence[:, :, None] == PRESENT, mixes, tricks.at_random())

    def estimate(self, batch: Batch) -> Array:
        """A seat that has resigned cannot win, though its score can still end the match."""
        self.endings += batch.size
        stays = self.presence != "resigned"
        scores = np.where(stays, batch.scores, -1)
        is_over = batch.winners().any(axis=0)
        chances = np.where(is_over, scores == scores.max(axis=0), super().estimate(batch) + 1e-30)
        chances = chances * stays / (chances * stays).sum(axis=0, dtype=float)
        doubts = weight_of_a_deal(batch) * np.sqrt(chances * (1 - chances)) * ~is_over
        # The fewer the tricks left, the more turns on exact sums, which the network gets wrong.
        return np.vstack([chances, doubts / batch.prizes_left])
