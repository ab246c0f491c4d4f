"""Gazump's chances with every card face up: solved for two players, and simulated for more.

Dealt cards only move between their owner's hand and table. So a position before a roll is one
integer, with a bit set for each card in hand, and many positions are one array.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analytics.review.chances import SEED, Array
from games.bots.gazump import ROLL_CHANCES, ROLLS, Race
from games.rules.gazump.game import Gazump
from games.rules.gazump.turns import CARDS, GAZUMP_CARD, HAND_SIZE, State

HAND = 2**HAND_SIZE - 1
TOTALS = np.array([sum(roll) for roll in ROLLS])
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
        self._copies = np.array(
            [sum(1 << i for i, own in enumerate(cards) if own == card) for card in (0, *CARDS)]
        )

    @cached_property
    def appeal(self) -> Array:
        """How much the strong bot likes each hand, by seat and the hand's bits."""
        views = (Gazump().view(self.dealt, seat) for seat in range(self.seats))
        return np.stack([Race(view).values[:-1] for view in views])

    def encode(self, state: State) -> int:
        held = 0
        for seat, hand in enumerate(state.hands):
            for card in hand:
                held |= int(_lowest(self._copies[card] & ~held & HAND << HAND_SIZE * seat))
        return held

    def hand_sizes(self, held: Array) -> Array:
        return np.stack([np.bitwise_count(hand_of(held, seat)) for seat in range(self.seats)])

    def branches(self, held: Array, roller: int, rolls: Array) -> Branches:
        own, copies = held & HAND << HAND_SIZE * roller, self._copies[TOTALS][rolls]
        low, high = (self._copies[list(die)][rolls] for die in zip(*ROLLS, strict=True))
        first = _lowest(own & low)
        second = _lowest((own ^ first) & high)
        pair, total = (first | second) * ((first != 0) & (second != 0)), _lowest(own & copies)

        played = _first_from(roller + 1, (held ^ own) & copies)
        hit = _first_from(roller + 1, ~held & copies) * (played == 0)
        hit_seat = (np.bitwise_count(hit - (hit != 0)) // HAND_SIZE).astype(np.int64)
        gazump = _lowest(held & self._copies[GAZUMP_CARD] & HAND << HAND_SIZE * hit_seat)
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
    branches = [deal.branches(held, roller, np.arange(len(ROLLS))[:, None]) for roller in (0, 1)]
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


def simulate(deal: Deal, starts: Sequence[tuple[int, int]], rollouts: int) -> Simulation:
    """Play on from each (position, roller).

    Every start meets the same dice, so that the difference between two is more than noise.
    """
    rng = np.random.default_rng(SEED)
    finals = np.repeat([held for held, _ in starts], rollouts)
    first_rollers = np.repeat([roller for _, roller in starts], rollouts)
    running = held = np.empty(0, np.int64)
    turn = rolls = 0
    while running.size or turn < deal.seats:
        # Rollouts join when the dice reach their roller, so that all share one roller.
        if turn < deal.seats:
            running = np.append(running, np.flatnonzero(first_rollers == turn))
            held = np.append(held, finals[running[len(held) :]])
        roller, dice = turn % deal.seats, rng.choice(EACH_ROLL, rollouts)[running % rollouts]
        held ^= _likely_play(deal.appeal, held, roller, deal.branches(held, roller, dice))
        turn, rolls = turn + 1, rolls + len(held)
        is_over = _has_an_empty_hand(held, deal.seats)
        finals[running[is_over]] = held[is_over]
        running, held = running[~is_over], held[~is_over]
    return Simulation(finals.reshape(len(starts), rollouts), rolls)


def _has_an_empty_hand(held: Array, seats: int) -> Array:
    """Taking 1 from every hand at once borrows only from an empty one."""
    ones = sum(1 << HAND_SIZE * seat for seat in range(seats))
    return np.asarray((held - ones) & ~held & ones << HAND_SIZE - 1 != 0)


def _likely_play(appeal: Array, held: Array, roller: int, branch: Branches) -> Array:
    """Each seat keeps the hand that the strong bot would rather have."""

    def worth(flip: Array, seat: Array | int, among: Array) -> Array:
        return np.asarray(appeal[seat, hand_of(held[among] ^ flip[among], seat)])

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
