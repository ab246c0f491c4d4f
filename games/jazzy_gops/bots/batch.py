"""Many positions of Jazzy Gops at once, as arrays. Tests hold these moves to the rules' own.

A position is what every seat can see. It has no sealed bid and no order of the prizes to come, so
nothing that is worked out from it can depend on them. A set of cards is an integer, a bit a card.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.jazzy_gops import cards
from games.jazzy_gops.cards import CARD_OF_RANK, FIXED_POINTS, JOKER, ORDER, PRIZES, SUIT

Array = NDArray[Any]
Fields = tuple[int | tuple[int, ...], ...]


def bits_of(some: Iterable[str]) -> int:
    return sum(1 << ORDER[card] - 1 for card in some)


SEATS = np.arange(3)[:, None]
NEXT, LAST = np.array([1, 2, 0]), np.array([2, 0, 1])
RANKS = np.arange(1, len(CARD_OF_RANK) + 1)
WHOLE_SUIT, EVERY_PRIZE, JOKER_BIT = bits_of(SUIT), bits_of(PRIZES), bits_of([JOKER])
PRIZE_BITS = np.array([bits_of([card]) for card in PRIZES])
BIT_OF_RANK = np.array([0, *(bits_of([CARD_OF_RANK[rank]]) for rank in RANKS.tolist())])
NOBODY = -1
# The taker, by the three ranks.
TAKERS = np.array(
    [NOBODY if (seat := cards.taker_of(bids)) is None else seat for bids in np.ndindex(15, 15, 15)]
).reshape(15, 15, 15)


class Batch(NamedTuple):
    """The last axis of each array is the position. The first three arrays are by seat."""

    hands: Array
    piles: Array
    scores: Array
    set_aside: Array
    prize: Array
    """Empty once a trick is settled, until the next is turned up."""
    unseen: Array
    copied: Array
    """The place in ORDER of the card that the Joker copies, or 0 until that is known."""
    target: Array
    joker_rides: Array
    adds_tied_points: Array

    @classmethod
    def of(cls, view: Mapping[str, Any]) -> "Batch":
        """One position, from anyone's view of it."""
        batch = cls.from_fields(fields_of(view))
        return batch if view["prize"] else batch.dealt_again(np.array([True]))

    @classmethod
    def from_fields(cls, fields: Fields) -> "Batch":
        return cls(*(np.array(field)[..., None] for field in fields))

    @property
    def size(self) -> int:
        return len(self.prize)

    def take(self, positions: Array) -> "Batch":
        return Batch(*(field.take(positions, axis=-1) for field in self))

    def seated(self, order: Array) -> "Batch":
        """With the seats in this order, which may differ by position."""
        flat = order * self.size + np.arange(self.size)
        hands, piles, scores = (field.take(flat) for field in self[:3])
        return Batch(hands, piles, scores, *self[3:])

    def points(self, also: Array | int = 0) -> Array:
        """Of each pile, or of each pile with some more cards."""
        return np.asarray(pile_table()[0].take(self.copied << len(PRIZES) | self.piles | also), int)

    @property
    def prizes_left(self) -> Array:
        """Counting any on show."""
        return np.asarray(np.bitwise_count(self.hands[0] | self.set_aside))

    def can_bid(self) -> Array:
        """By seat, rank and position."""
        return np.asarray(self.hands[:, None] & BIT_OF_RANK[1:, None] != 0)

    def winners(self) -> Array:
        """By seat. All false while the match goes on."""
        leads = self.scores == self.scores.max(axis=0)
        return np.asarray(leads & (self.scores >= self.target) & (leads.sum(axis=0) == 1))

    def after_bids(self, ranks: Array) -> "Batch":
        """After a trick's three bids, and the scoring if it was the last."""
        taker, spent = TAKERS[*ranks], BIT_OF_RANK[ranks]
        hands = self.hands ^ spent
        bid_again = (taker == NOBODY) & (hands[0] != 0)
        after = self._replace(
            hands=hands | self.set_aside * ~bid_again,
            piles=self.piles | self.prize * (taker == SEATS),
            set_aside=(self.set_aside | spent[0]) * bid_again,
            prize=self.prize * bid_again,
        )
        if not (ended := after.hands[0] == 0).any():
            return after
        added = scored(after.points(), self.adds_tied_points)
        return after._replace(scores=self.scores + added * ended).dealt_again(ended)

    def dealt_again(self, where: Array) -> "Batch":
        return self._replace(
            hands=self.hands | WHOLE_SUIT * where,
            piles=self.piles * ~where,
            unseen=self.unseen | EVERY_PRIZE * where,
            copied=self.copied * ~where,
        )

    def turned_up(self, top: Array, second: Array) -> "Batch":
        """With a prize wherever one is due, given the places in PRIZES of the next two cards."""
        is_due = self.prize == 0
        is_ridden = is_due & (PRIZE_BITS[top] == JOKER_BIT) & self.joker_rides
        follows_joker = is_due & (self.unseen & JOKER_BIT == 0) & (self.copied == 0)
        shown = PRIZE_BITS[top] * is_due | PRIZE_BITS[second] * is_ridden
        return self._replace(
            prize=self.prize | shown,
            unseen=self.unseen ^ shown,
            copied=self.copied + (top + 1) * follows_joker + (second + 1) * is_ridden,
        )

    def turned_up_at_random(self, rng: np.random.Generator) -> "Batch":
        is_unseen = self.unseen & PRIZE_BITS[:, None] != 0
        shuffled = np.argsort(-rng.random(is_unseen.shape) * is_unseen, axis=0)
        return self.turned_up(shuffled[0], shuffled[1])


def fields_of(view: Mapping[str, Any]) -> Fields:
    """The same for every seat's view of a position."""
    return (
        tuple(map(bits_of, view["unspent"])),
        tuple(map(bits_of, view["piles"])),
        tuple(view["scores"]),
        *(bits_of(view[key]) for key in ("set_aside", "prize", "unseen")),
        ORDER.get(view["joker_copies"], 0),
        view["target"],
        view["joker"] == "rides",
        view["tie_points"] == "tied",
    )


def scored(points: Array, adds_tied_points: Array | bool) -> Array:
    """What piles add to the scores. The first axis is the seat."""
    most, fewest = points.max(axis=0), points.min(axis=0)
    middle = points.sum(axis=0) - most - fewest
    takes_tied = ((middle == most) | (middle == fewest)) & adds_tied_points
    return np.where(points == middle, 0, np.where(takes_tied, middle, points))


def draw_ranks(mixes: Array, rng: np.random.Generator) -> Array:
    """One bid from each mix. The mixes are by seat, rank and position."""
    running = mixes.cumsum(axis=1)
    drawn = rng.random(running[:, -1:].shape) * running[:, -1:]
    return np.asarray(RANKS[(running > drawn).argmax(axis=1)])


@cache
def pile_table() -> Array:
    """A pile's points, lowest and highest fixed card, Jacks and Kings, by `copied` and pile.

    The last two are one index, with the pile in its low bits.
    """
    holds = (np.arange(EVERY_PRIZE + 1) & PRIZE_BITS[:, None] != 0).astype(np.int8)
    table = np.empty((5, len(PRIZES), EVERY_PRIZE + 1), np.int8)
    for place, copied in enumerate((JOKER, *SUIT)):
        faces = np.array([*SUIT, copied])
        is_fixed = np.isin(faces, list(FIXED_POINTS))
        worth = np.array([[FIXED_POINTS[face]] for face in faces[is_fixed]], np.int8)
        fixed = holds[is_fixed] * worth
        highest = fixed.max(axis=0)
        lowest = np.where(holds[is_fixed], worth, highest).min(axis=0)
        jacks, kings = (holds[faces == face].sum(axis=0) for face in "JK")
        points = fixed.sum(axis=0) + jacks * lowest + kings * highest
        table[:, place] = points, lowest, highest, jacks, kings
    return table.reshape(len(table), -1)
