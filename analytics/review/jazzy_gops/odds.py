"""Jazzy Gops played out many times at once, with each player bidding any card at random.

The current deal is played trick by trick. Later deals are drawn from a pool of whole deals.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count, permutations
from random import Random

import numpy as np

from analytics.review.chances import SEED, Array
from games.bots.jazzy_gops import scored
from games.rules.jazzy_gops import cards, tricks
from games.rules.jazzy_gops.cards import HIGH_ACE, JOKER, LOW_ACE, ORDER, PRIZES
from games.rules.jazzy_gops.game import JazzyGops
from games.rules.jazzy_gops.tricks import Cards, State

POOL_STACKS = 210
POOL_ROLLOUTS = 40
SEATS = np.arange(3)[:, None]
NOBODY = -1
# The taker, by the three ranks.
TAKERS = np.array(
    [NOBODY if (seat := cards.taker_of(bids)) is None else seat for bids in np.ndindex(15, 15, 15)]
).reshape(15, 15, 15)


class Simulator:
    """For one match. Every position meets the same later deals, which steadies the chart."""

    def __init__(self, opening: State, rollouts: int) -> None:
        self._rollouts = rollouts
        self._pool = _pool(opening.joker, opening.tie_points)
        self._rng = np.random.default_rng(SEED)
        self._gains = [np.zeros((3, rollouts), int)]
        self._highest_gains = [0]

    def final_scores(self, state: State) -> Array:
        """By seat and rollout. Sealed bids count as not yet made."""
        scores = np.tile(np.array(state.scores)[:, None], self._rollouts)
        if state.prize:
            scores += play_deal(state, self._rollouts, np.random.default_rng(SEED + 1))
        finals, running = scores.copy(), np.arange(self._rollouts)
        needed = state.target - scores.max()
        for deals in count():
            if deals == len(self._gains):
                self._draw_a_deal()
            if self._highest_gains[deals] < needed:
                continue
            now = scores.take(running, 1) + self._gains[deals].take(running, 1)
            best = now.max(axis=0)
            is_won = (best >= state.target) & ((now == best).sum(axis=0) == 1)
            finals[:, running[is_won]] = now[:, is_won]
            if not (running := running[~is_won]).size:
                break
        return finals

    def _draw_a_deal(self) -> None:
        self._gains.append(self._gains[-1] + self._rng.choice(self._pool, self._rollouts, axis=1))
        self._highest_gains.append(self._gains[-1].max())


def play_deal(state: State, rollouts: int, rng: np.random.Generator) -> Array:
    """What the rest of this deal adds to each score, by seat and rollout."""
    prizes = [state.prize, *_later_prizes(state)][: len(state.unspent[0]) + len(state.set_aside)]
    unspent = np.array([[ORDER[card] for card in hand] for hand in state.unspent], np.int8)
    # By seat, trick and rollout: the card that will be bid, unless a tie upsets the order.
    hands = rng.permuted(np.repeat(unspent[:, :, None], rollouts, axis=2), axis=1)
    aside = np.array([ORDER[card] for card in state.set_aside], np.int8)
    hands = np.insert(hands, [1] * len(aside), aside[None, :, None], axis=1)

    piles = np.tile(np.array([[_bits(pile)] for pile in state.piles]), rollouts)
    for trick, prize in enumerate(prizes):
        takers = _settle(hands[:, trick:], 0 if trick else len(aside), rng)
        piles += (takers == SEATS) * _bits(prize)
    turned_up = state.turned_up + sum(map(len, prizes[1:]))
    copied = tricks.joker_copies(state._replace(turned_up=turned_up))
    return scored(_points_by_pile(copied)[piles], state.tie_points)


def _settle(hands: Array, set_aside: int, rng: np.random.Generator) -> Array:
    """Each rollout's taker. The spent cards end up first in ``hands``, and the rest stay random."""
    takers = _takers(hands[:, 0], rng)
    tied = np.flatnonzero(takers == NOBODY)
    upset = np.arange(len(takers)) if set_aside else tied
    for fresh in range(set_aside + 1, hands.shape[1]):
        if not tied.size:
            break
        hands[:, 0, tied], hands[:, fresh, tied] = hands[:, fresh, tied], hands[:, 0, tied]
        takers[tied] = _takers(hands[:, 0, tied], rng)
        tied = tied[takers[tied] == NOBODY]
    hands[:, 1:, upset] = rng.permuted(hands[:, 1:, upset], axis=1)
    return takers


def _takers(bids: Array, rng: np.random.Generator) -> Array:
    is_high_ace = (bids == LOW_ACE) & rng.integers(2, size=bids.shape, dtype=bool)
    return np.asarray(TAKERS[*np.where(is_high_ace, HIGH_ACE, bids)])


def _later_prizes(state: State) -> Iterator[Cards]:
    top = state.turned_up
    while top < len(state.stack):
        yield (prize := tricks.prize_at(state, top))
        top += len(prize)


def _bits(pile: Cards) -> int:
    return sum(1 << PRIZES.index(card) for card in pile)


@cache
def _points_by_pile(joker_copies: str | None) -> Array:
    """The points of every possible pile, by its bits."""
    faces = [joker_copies if card == JOKER else card for card in PRIZES]
    holds = np.arange(2 ** len(PRIZES))[:, None] >> np.arange(len(PRIZES)) & 1
    fixed = np.ma.masked_less(
        np.where(holds, [cards.FIXED_POINTS.get(face or JOKER, -1) for face in faces], -1), 0
    )
    jacks, kings = (holds @ [face == wanted for face in faces] for wanted in "JK")
    points = fixed.sum(axis=1) + jacks * fixed.min(axis=1) + kings * fixed.max(axis=1)
    return np.asarray(points.filled(0))


@cache
def _pool(joker: str, tie_points: str) -> Array:
    """What whole deals add to the scores, by seat and deal, in every order of the seats."""
    game, shuffler, rng = JazzyGops(), Random(SEED), np.random.default_rng(SEED)
    opening = game.start(3, game.parse_options({"joker": joker, "tie_points": tie_points}))
    dealt = (game.apply(opening, game.draw(opening, shuffler)) for _ in range(POOL_STACKS))
    added = np.hstack([play_deal(state, POOL_ROLLOUTS, rng) for state in dealt])
    return np.hstack([added[list(order)] for order in permutations(range(3))])
