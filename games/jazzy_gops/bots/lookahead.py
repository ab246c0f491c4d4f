"""What strong play makes of a position.

At each trick, strong play is an equilibrium of what every set of three bids leads to. The last
tricks turn on exact sums, which a network gets wrong, so those are followed to the end of the deal.
"""

from pathlib import Path

import numpy as np

from games.jazzy_gops.bots import network
from games.jazzy_gops.bots.batch import EVERY_PRIZE, JOKER_BIT, PRIZE_BITS, Array, Batch
from games.jazzy_gops.bots.tricks import Tricks, sum_by

# Enough to follow the last three tricks to the end of the deal, and two from the fourth last.
BUDGET = 20_000
# Positions at once, which bounds the memory that the network's layers take.
CHUNK = 2048


class Lookahead:
    """Follows whole tricks while one has at most ``budget`` outcomes, and then asks the network.

    The positions of a batch are at about the same trick. Values are by row and position, and
    their first three rows are the seats' chances.
    """

    def __init__(self, budget: int = BUDGET, weights: Path = network.WEIGHTS) -> None:
        self.budget, self.network = budget, network.load(weights)

    def mixes(self, tricks: Tricks, values: Array) -> Array:
        """By seat, rank and position, given the values after each trick."""
        return tricks.equilibrium(values[:3])

    def estimate(self, batch: Batch) -> Array:
        firsts = range(0, batch.size, CHUNK)
        chunks = (Batch(*(field[..., n : n + CHUNK] for field in batch)) for n in firsts)
        return np.hstack([network.win_chances(self.network, chunk) for chunk in chunks])

    def values(self, batch: Batch) -> Array:
        """Of positions in which a trick has just been played."""
        in_deal = np.flatnonzero(batch.unseen != EVERY_PRIZE)
        going_on = batch.take(in_deal)
        if not in_deal.size:
            return self._between_deals(batch)
        if _count_outcomes(going_on) > self.budget:
            return self.estimate(batch)
        parent, odds, shown = _each_prize(going_on)
        tricks = Tricks.of(shown)
        after = self.values(tricks.played())
        values = np.empty((len(after), batch.size))
        values[:, in_deal] = sum_by(parent, odds * tricks.mean(after, self.mixes(tricks, after)))
        if (ended := np.flatnonzero(batch.unseen == EVERY_PRIZE)).size:
            values[:, ended] = self._between_deals(batch.take(ended))
        return values

    def _between_deals(self, batch: Batch) -> Array:
        """Only the scores differ there, and most ways to end a deal share theirs with others."""
        keys = batch.scores[0] << 32 | batch.scores[1] << 16 | batch.scores[2]
        _, firsts, alike = np.unique(keys, return_index=True, return_inverse=True)
        return self.estimate(batch.take(firsts))[:, alike]


def _each_prize(batch: Batch) -> tuple[Array, Array, Batch]:
    """Every prize that can come next: its position, its odds, and the position with it on show."""
    # Where no card is to be drawn, one that is not looked at makes the one outcome.
    any_one = PRIZE_BITS == 1
    unseen = batch.unseen[:, None] & PRIZE_BITS != 0
    tops = np.where(batch.prize[:, None] == 0, unseen, any_one)
    parent, top = np.nonzero(tops)
    is_ridden = (PRIZE_BITS[top] == JOKER_BIT) & batch.joker_rides[parent]
    seconds = np.where(is_ridden[:, None], unseen[parent] & (PRIZE_BITS != JOKER_BIT), any_one)
    row, second = np.nonzero(seconds)
    odds = 1 / (tops.sum(axis=1)[parent] * seconds.sum(axis=1))
    return parent[row], odds[row], batch.take(parent[row]).turned_up(top[row], second)


def _count_outcomes(batch: Batch) -> int:
    """Of the next trick, roughly: it leaves out the Joker's riders."""
    tricks = batch.can_bid().sum(axis=1).prod(axis=0)
    return int(tricks @ np.where(batch.prize, 1, np.bitwise_count(batch.unseen)))
