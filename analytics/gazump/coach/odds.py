"""Gazump's chances with every card face up: solved for two players, and simulated for more.

Dealt cards only move between their owner's hand and table. So a position before a roll is one
integer, with a bit set for each card in hand, and many positions are one array.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from analytics.shared.chances import SEED, Array
from games.gazump.bots import ROLL_CHANCES, ROLLS, Race
from games.gazump.turns import CARDS, GAZUMP_CARD, HAND_SIZE, State

HAND = 2**HAND_SIZE - 1
LOWS, HIGHS = np.transpose(ROLLS)
TOTALS = LOWS + HIGHS
HAS_GAZUMP_CARD = np.array([GAZUMP_CARD in roll for roll in ROLLS])
EACH_ROLL = np.repeat(np.arange(len(ROLLS)), np.rint(ROLL_CHANCES * 36).astype(int))
TOLERANCE = 1e-7


class Simulation(NamedTuple):
    finals: Array
    """The last position, by start and rollout."""
    rolls: int


class Branches(NamedTuple):
    """What a roll allows, each as the bits that it flips, or 0 where it is not possible."""

    pair: Array
    total: Array
    may_go_round: Array
    """The roller cannot play, or may pass."""
    round_move: Array
    """Then another seat plays the total, or else a hit card is picked up."""
    gazump: Array
    """What the seat that is hit may do instead."""
    hit_seat: Array


def _lowest(bits: Array) -> Array:
    return np.asarray(bits & -bits)


def _first_from(seat: int, bits: Array) -> Array:
    later = bits & (-1 << HAND_SIZE * seat)
    return _lowest(np.where(later != 0, later, bits))


class Deal:
    def __init__(self, dealt: State) -> None:
        self.dealt = dealt
        self.seats = len(dealt.hands)
        cards = [card for hand in dealt.hands for card in hand]
        self.copies = np.array(
            [sum(1 << i for i, own in enumerate(cards) if own == card) for card in (0, *CARDS)]
        )
        """The bits of each card."""

    @cached_property
    def appeal(self) -> Array:
        """How much the strong bot likes each hand, by seat and the hand's bits."""
        return np.stack([appeal_of(hand, self.seats) for hand in self.dealt.hands])

    def encode(self, state: State) -> int:
        held = 0
        for seat, hand in enumerate(state.hands):
            for card in hand:
                held |= int(_lowest(self.copies[card] & ~held & HAND << HAND_SIZE * seat))
        return held

    def hand_sizes(self, held: Array) -> Array:
        return np.stack([np.bitwise_count(hand_of(held, seat)) for seat in range(self.seats)])


@lru_cache(maxsize=2048)
def appeal_of(hand: tuple[int, ...], seats: int) -> Array:
    view = {"seat": 0, "hand": hand, "tables": [()] * seats, "hand_sizes": [HAND_SIZE] * seats}
    return Race(view).values[:-1]


def branches_of(
    copies: Array, held: Array, roller: int, rolls: Array, deal: Array | int = 0
) -> Branches:
    """``copies`` is that of one deal, or those of several end to end."""
    first_card = deal * CARDS.stop
    low, high, totals = (copies.take(first_card + cards[rolls]) for cards in (LOWS, HIGHS, TOTALS))
    own = held & HAND << HAND_SIZE * roller
    first = _lowest(own & low)
    second = _lowest((own ^ first) & high)
    pair, total = (first | second) * ((first != 0) & (second != 0)), _lowest(own & totals)

    played = _first_from(roller + 1, (held ^ own) & totals)
    hit = _first_from(roller + 1, ~held & totals) * (played == 0)
    hit_seat = (np.bitwise_count(hit - (hit != 0)) // HAND_SIZE).astype(np.int64)
    gazump = _lowest(held & copies.take(first_card + GAZUMP_CARD) & HAND << HAND_SIZE * hit_seat)
    may_go_round = (total == 0) & ((pair == 0) | HAS_GAZUMP_CARD[rolls])
    return Branches(pair, total, may_go_round, played | hit, gazump * (hit != 0), hit_seat)


def hand_of(held: Array, seat: Array | int) -> Array:
    return np.asarray(held >> HAND_SIZE * seat & HAND)


def solve(deal: Deal) -> Array:
    """Seat 0's chance with best play by both, by roller and position. It is value iteration."""
    held = np.arange(1 << 2 * HAND_SIZE)
    first_is_out, second_is_out = deal.hand_sizes(held) == 0
    is_running = ~(first_is_out | second_is_out)
    values = np.tile(np.where(is_running, 0.5, first_is_out), (2, 1))
    rolls = np.arange(len(ROLLS))[:, None]
    branches = [branches_of(deal.copies, held, roller, rolls) for roller in (0, 1)]
    while True:
        before = values.copy()
        for roller, branch in enumerate(branches):
            after_roll = _best_play(values[1 - roller], held, roller, branch)
            values[roller, is_running] = (ROLL_CHANCES @ after_roll)[is_running]
        if np.abs(values - before).max() < TOLERANCE:
            return values


def _best_play(values: Array, held: Array, roller: int, branch: Branches) -> Array:
    usual = values[held ^ branch.round_move]
    other = np.where(branch.gazump != 0, values[held ^ branch.gazump], usual)
    gone_round = np.where(branch.hit_seat == 0, np.maximum(usual, other), np.minimum(usual, other))
    better, worst = (np.maximum, 0.0) if roller == 0 else (np.minimum, 1.0)
    best = np.where(branch.may_go_round, gone_round, worst)
    for play in (branch.pair, branch.total):
        best = better(best, np.where(play != 0, values[held ^ play], worst))
    return best


def simulate(
    deals: Sequence[Deal], starts: Sequence[tuple[int | Array, int]], rollouts: int
) -> Simulation:
    """Play on from each (position, roller). The rollouts take the deals, and a position for each,
    in turn.

    Every start meets the same dice, so that the difference between two is more than noise.
    """
    rng = np.random.default_rng(SEED)
    seats, copies = deals[0].seats, np.concatenate([deal.copies for deal in deals])
    appeal = np.stack([deal.appeal for deal in deals])
    finals = np.concatenate([np.resize(held, rollouts) for held, _ in starts])
    is_running = ~_has_an_empty_hand(finals, seats)
    first_rollers = np.repeat([roller for _, roller in starts], rollouts)
    running = held = np.empty(0, np.int64)
    turn = rolls = 0
    while running.size or turn < seats:
        # Rollouts join when the dice reach their roller, so that all share one roller.
        if turn < seats:
            running = np.append(running, np.flatnonzero(is_running & (first_rollers == turn)))
            held = np.append(held, finals[running[len(held) :]])
        rollout = running % rollouts
        roller, dice, deal = (
            turn % seats,
            rng.choice(EACH_ROLL, rollouts)[rollout],
            rollout % len(deals),
        )
        branch = branches_of(copies, held, roller, dice, deal)
        held ^= _likely_play(appeal, deal, held, roller, branch)
        turn, rolls = turn + 1, rolls + len(held)
        is_over = _has_an_empty_hand(held, seats)
        finals[running[is_over]] = held[is_over]
        running, held = running[~is_over], held[~is_over]
    return Simulation(finals.reshape(len(starts), rollouts), rolls)


def _has_an_empty_hand(held: Array, seats: int) -> Array:
    """Taking 1 from every hand at once borrows only from an empty one."""
    ones = sum(1 << HAND_SIZE * seat for seat in range(seats))
    return np.asarray((held - ones) & ~held & ones << HAND_SIZE - 1 != 0)


def _likely_play(appeal: Array, deal: Array, held: Array, roller: int, branch: Branches) -> Array:
    """Each seat keeps the hand that the strong bot would rather have."""

    def worth(flip: Array, seat: Array | int, among: Array) -> Array:
        return np.asarray(appeal[deal[among], seat, hand_of(held[among] ^ flip[among], seat)])

    round_move = branch.round_move.copy()
    hit = np.flatnonzero(branch.gazump)
    seat = branch.hit_seat[hit]
    saves = hit[worth(branch.gazump, seat, hit) > worth(round_move, seat, hit)]
    round_move[saves] = branch.gazump[saves]

    play = np.where(branch.total != 0, branch.total, round_move)
    paired = np.flatnonzero(branch.pair)
    is_forced = (branch.total[paired] == 0) & ~branch.may_go_round[paired]
    pairs = paired[is_forced | (worth(branch.pair, roller, paired) >= worth(play, roller, paired))]
    play[pairs] = branch.pair[pairs]
    return play
