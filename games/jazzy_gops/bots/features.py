"""What the network is told of a position. Change it, and it must be trained again."""

import numpy as np

from games.jazzy_gops.bots.batch import (
    JOKER_BIT,
    LAST,
    NEXT,
    RANKS,
    Array,
    Batch,
    pile_table,
    scored,
)
from games.jazzy_gops.cards import PRIZES

# About what a seat adds in a deal, and so the unit in which points are given.
USUAL_GAIN = 25
PLACES = np.arange(len(PRIZES), dtype=np.int16)[:, None]
BELOW = (RANKS[:, None] > RANKS).astype(np.float32)
UNLIKE = BELOW + BELOW.T


def weight_of_a_deal(batch: Batch) -> Array:
    """Near 1 in the last deal of a match. It falls with the root of the deals still to come."""
    to_go = np.maximum(batch.target - batch.scores.max(axis=0), 0)
    return np.asarray((1 + to_go / USUAL_GAIN) ** -0.5, dtype=np.float32)


def leads(batch: Batch) -> Array:
    return np.asarray((batch.scores - batch.scores.sum(axis=0) / 3) / USUAL_GAIN, dtype=np.float32)


def features(batch: Batch) -> Array:
    """By feature and position. Each lies within a few units of 0."""
    hands = batch.hands | batch.set_aside
    piles = pile_table().take(batch.copied << len(PRIZES) | batch.piles, axis=1)
    points, lowest, highest, jacks, kings = piles.astype(np.float32)
    with_prize = batch.points(also=batch.prize).astype(np.float32)
    with_all = batch.points(also=batch.unseen | batch.prize).astype(np.float32)
    on_offer = pile_table()[0, batch.copied << len(PRIZES) | batch.unseen | batch.prize].astype(
        np.float32
    )
    needed = np.maximum(batch.target - batch.scores, 0).astype(np.float32)
    lead, gaps, rivals = leads(batch), _gaps(points), points.take([NEXT, LAST], axis=0)
    rows = [
        *_each_card(hands[:, None])[:, :-1],
        _each_card(batch.prize),
        _each_card(batch.unseen),
        points / USUAL_GAIN - 0.5,
        (with_prize - points) / 5,
        lowest / 5,
        highest / 10,
        jacks,
        kings,
        batch.piles == 0,
        (batch.piles & JOKER_BIT != 0) & (batch.copied == 0),
        np.tanh(gaps / 3),
        np.tanh(gaps / 15),
        *np.tanh((with_prize - rivals) / 3),
        *np.tanh((with_all - rivals) / 8),
        *_grip(batch),
        scored(points, batch.adds_tied_points) / USUAL_GAIN,
        np.tanh(lead * weight_of_a_deal(batch)),
        np.tanh(_gaps(lead + points / USUAL_GAIN) * 2),
        np.exp(-needed / USUAL_GAIN / 2),
        np.tanh((points - needed) / 4),
        np.tanh((points + on_offer / 2 - needed) / 15),
        [
            on_offer / USUAL_GAIN / 2,
            2 / batch.prizes_left,
            batch.set_aside != 0,
            batch.joker_rides,
            batch.adds_tied_points,
        ],
    ]
    return np.concatenate(rows, dtype=np.float32)


def _grip(batch: Batch) -> tuple[Array, Array, Array]:
    """How often each seat's surest, usual and meekest bid would take a prize from random rivals."""
    can_bid = batch.can_bid().astype(np.float32)
    odds = can_bid / can_bid.sum(axis=1, keepdims=True)
    lower, clash = BELOW @ odds, odds.take(NEXT, 0) * odds.take(LAST, 0)
    takes = lower.take(NEXT, 0) * lower.take(LAST, 0) + UNLIKE @ clash
    surest, meekest = (takes * can_bid).max(axis=1), (takes + 1 - can_bid).min(axis=1)
    return 2 * surest, 4 * (takes * odds).sum(axis=1) - 1, 4 * meekest


def _each_card(bits: Array) -> Array:
    return np.asarray(bits.astype(np.int16) >> PLACES & 1)


def _gaps(by_seat: Array) -> Array:
    return np.asarray(by_seat - by_seat.take(NEXT, 0))
