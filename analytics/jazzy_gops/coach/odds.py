"""Jazzy Gops's chances under strong play, from what every seat can see."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from analytics.shared.chances import Array
from games.jazzy_gops.bots.batch import EVERY_PRIZE, TAKERS, Batch
from games.jazzy_gops.bots.features import weight_of_a_deal
from games.jazzy_gops.bots.lookahead import Lookahead
from games.jazzy_gops.bots.strong import mixes_given
from games.jazzy_gops.bots.tricks import Tricks
from games.rules.position import PRESENT, Presence

# How often a rival bids at random. So a win counts as sure only if it holds against every bid.
SLIP = 0.01


class Outlook(NamedTuple):
    """Each is by seat. The last three count only lines that are followed to the deal's end."""

    chances: Array
    doubts: Array
    """How much of the chance rests on the network: 0 if every line ends the match."""
    scoring: Array
    """The odds that it scores in this deal."""
    added: Array
    """The points that it may expect to score."""
    winning: Array
    """The odds that it wins the match with this deal."""

    @classmethod
    def of(cls, values: Array) -> "Outlook":
        return cls(*values.reshape(len(cls._fields), 3))


class Odds(Lookahead):
    """For one position, with a prize on show or a deal due. Its values are outlooks."""

    def __init__(self, view: Mapping[str, Any], presence: Sequence[Presence]) -> None:
        super().__init__()
        self.presence, self.endings = np.array(presence)[:, None], 0
        self.root = Batch.of(view)
        self.sees_the_end = True
        """Whether every line is followed to the end of the deal."""
        if not view["prize"]:
            self.outlook = Outlook.of(self.estimate(self.root))
            return
        self.tricks = Tricks.of(self.root)
        self.after = self.values(self.tricks.played())
        self.strong = self._where_present(mixes_given(self.tricks, self.after[:3]), self.tricks)
        self.outlook = Outlook.of(self.tricks.mean(self.after, self.strong))
        self._takes = TAKERS[*self.tricks.ranks] == np.arange(3)[:, None]

    def given(self, seat: int) -> Array:
        """By rank and trick: its odds, for a seat that bids so and cannot see the others' bids."""
        mixes = (1 - SLIP) * self.strong + SLIP * self.tricks.at_random()
        others = np.delete(self.tricks.odds(mixes), seat, axis=0).prod(axis=0)
        return np.asarray(others * (self.tricks.ranks[seat] == np.arange(len(TAKERS))[:, None]))

    def by_taker(self, seat: int, odds: Array) -> tuple[Array, Array]:
        """Given each trick's odds: each seat's to take the prize, and this seat's chance then."""
        takers = self._takes @ odds
        return takers, self._takes @ (odds * self.after[seat]) / np.maximum(takers, 1e-30)

    def stake(self, seat: int) -> float:
        """How far this deal can move the seat's chance. It is 1 in a close match of one deal."""
        chance = self.outlook.chances[seat]
        spread = 2 * np.sqrt(chance * (1 - chance) + 0.01)
        return float(weight_of_a_deal(self.root)[0] * spread)

    def mixes(self, tricks: Tricks, values: Array) -> Array:
        return self._where_present(super().mixes(tricks, values), tricks)

    def _where_present(self, mixes: Array, tricks: Tricks) -> Array:
        """The server bids at random for a seat that has left."""
        return np.where(self.presence[:, :, None] == PRESENT, mixes, tricks.at_random())

    def estimate(self, batch: Batch) -> Array:
        self.endings += batch.size
        self.sees_the_end &= bool((batch.unseen == EVERY_PRIZE).all())
        is_over, chances = batch.winners().any(axis=0), super().estimate(batch)
        if not (stays := self.presence != "resigned").all():
            # A seat that has resigned cannot win, though its score can still end the match.
            scores = np.where(stays, batch.scores, -1)
            chances = stays * np.where(is_over, scores == scores.max(axis=0), chances + 1e-30)
            chances = chances / chances.sum(axis=0, dtype=float)
        doubts = weight_of_a_deal(batch) * np.sqrt(chances * (1 - chances)) * ~is_over
        added = batch.scores - self.root.scores
        # The fewer the tricks left, the more turns on exact sums, which the network gets wrong.
        return np.vstack(
            Outlook(chances, doubts / batch.prizes_left, added > 0, added, chances * is_over)
        )
