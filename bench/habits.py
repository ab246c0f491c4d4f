"""Ways to play Jazzy Gops that the strong bot has to withstand."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from analytics.jazzy_gops.coach.odds import Odds
from games.jazzy_gops import cards
from games.jazzy_gops.cards import ORDER, rank_of
from games.rules.position import PRESENT
from games.rules.protocol import Move, Strategy

View = Mapping[str, Any]


def nearest(moves: Sequence[Move], rank: int) -> Move:
    return min(moves, key=lambda move: abs(rank_of(move) - rank))


def always(rank: int, view: View, moves: Sequence[Move], rng: Random) -> Move:
    return nearest(moves, rank)


def prize_rank(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return nearest(moves, ORDER[view["prize"][-1]])


def points_plus(k: int, view: View, moves: Sequence[Move], rng: Random) -> Move:
    """The prize's points are what it would add to this seat's pile."""
    pile = [*view["piles"][view["seat"]], *view["prize"]]
    points = sum(cards.worth(pile, view["joker_copies"])) - view["points"][view["seat"]]
    return nearest(moves, points + k)


def best_response(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Knows the very mixes that two strong bots draw from, and searches as deep as the coach."""
    odds, seat = Odds(view, [PRESENT] * 3), view["seat"]
    return max(moves, key=lambda move: odds.after[seat] @ odds.given(seat, rank_of(move)))


HABITS: dict[str, Strategy] = {
    "highest": partial(always, cards.HIGH_ACE),
    "lowest": partial(always, cards.LOW_ACE),
    "the prize's rank": prize_rank,
    # Beyond these, it is the lowest card or the highest for any one diamond.
    **{f"points {k:+}": partial(points_plus, k) for k in range(-8, 14)},
}
