"""The medium Jazzy Gops bot. It plays out the deal many times for each bid, and keeps the best.

In a playout each rival matches its cards to the prizes' worth with some noise, from none to pure
chance, so the bot is prepared for careful, careless and habitual bidders alike. It tries its own
later bids both ways, for the most points and for the fewest. Three-way ties are left out.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from games.jazzy_gops.bots.batch import Array, scored
from games.jazzy_gops.cards import FIXED_POINTS, HIGH_ACE, JOKER, LOW_ACE, ORDER, rank_of
from games.rules.protocol import Move

PLAYOUTS = 240
RIVAL_NOISE = (0.5, 3.0, 6.0, 100.0, 100.0)
OWN_NOISE = 1.0
# Two bots that always agreed would tie, and hand each prize to the third seat.
WHIM = 0.02

# Prizes are held as their place in ORDER, with 0 for a Joker that copies nothing.
JACK, KING, JOKER_FACE = ORDER["J"], ORDER["K"], ORDER[JOKER]
POINTS = np.array([0, *(FIXED_POINTS.get(card, 0) for card in ORDER)], dtype=np.int16)
IS_FIXED = np.array([False, *(card in FIXED_POINTS for card in ORDER)])
APPEAL = np.array([0, *(FIXED_POINTS.get(card, {"K": 9}.get(card, 2)) for card in ORDER)])


def choose(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    chance, seat = np.random.default_rng(rng.getrandbits(64)), view["seat"]
    faces, copies = _prizes_to_come(view, chance)
    appeal = APPEAL[faces] * copies
    rivals = [other for other in range(3) if other != seat]
    left, right = (_rival_bids(view, other, appeal, chance) for other in rivals)
    own = _own_bids(view, moves, appeal, chance)

    own_takes = ((own > left) & (own > right)) | ((left == right) & (own != left))
    left_takes = ((left > own) & (left > right)) | ((own == right) & (left != own))
    right_takes = ((right > own) & (right > left)) | ((own == left) & (right != own))
    order = [seat, *rivals]
    points = np.stack(
        [
            _points(view, each, takes, faces, copies)
            for each, takes in zip(order, (own_takes, left_takes, right_takes), strict=True)
        ]
    )
    scores = scored(points, view["tie_points"] == "tied") + np.reshape(
        [view["scores"][each] for each in order], (3, 1, 1, 1)
    )
    values = _chance_to_win(scores, view["target"]).mean(axis=-1).max(axis=0)
    return moves[int((values + chance.gumbel(scale=WHIM, size=len(moves))).argmax())]


def _prizes_to_come(view: Mapping[str, Any], chance: np.random.Generator) -> tuple[Array, Array]:
    """By trick and playout: the face of each prize, and how many cards of that face it is."""
    tricks = len(view["hand"]) + len(view["set_aside"])
    shown, unseen = ([ORDER[card] for card in view[key]] for key in ("prize", "unseen"))
    shuffled = chance.permuted(np.tile(np.array(unseen, dtype=int), (PLAYOUTS, 1)), axis=1)
    stack = np.hstack([np.tile(shown, (PLAYOUTS, 1)), shuffled, np.zeros((PLAYOUTS, 1), int)]).T
    here, under = stack[:tricks], stack[1 : tricks + 1]
    is_joker = here == JOKER_FACE
    if view["joker"] == "rides":
        return np.where(is_joker.cumsum(axis=0) > 0, under, here), 1 + is_joker
    is_last = np.arange(tricks)[:, None] == tricks - 1
    return np.where(is_joker, np.where(is_last, 0, under), here), np.ones_like(here)


def _matched(ranks: Array, wishes: Array) -> Array:
    """Give the lowest rank to the least wished-for trick, and so on up, in each playout."""
    return np.take_along_axis(np.sort(ranks, axis=0), wishes.argsort(axis=0).argsort(axis=0), 0)


def _ranks(cards: Sequence[str], ace: Array | int) -> Array:
    ranks = np.array([[ORDER[card]] * PLAYOUTS for card in cards], dtype=int).reshape(-1, PLAYOUTS)
    return np.where(ranks == LOW_ACE, ace, ranks).astype(np.int8)


def _rival_bids(
    view: Mapping[str, Any], seat: int, appeal: Array, chance: np.random.Generator
) -> Array:
    ace = chance.choice([LOW_ACE, HIGH_ACE], PLAYOUTS)
    noise = chance.choice(RIVAL_NOISE, PLAYOUTS) * chance.standard_normal(appeal.shape)
    return _matched(_ranks([*view["unspent"][seat], *view["set_aside"]], ace), appeal + noise)


def _own_bids(
    view: Mapping[str, Any], moves: Sequence[Move], appeal: Array, chance: np.random.Generator
) -> Array:
    """By plan, move, trick and playout."""
    wishes = appeal[1:] + OWN_NOISE * chance.standard_normal(appeal[1:].shape)
    bids = np.empty((2, len(moves), *appeal.shape), dtype=np.int8)
    for plan, (sign, ace) in enumerate(((1, HIGH_ACE), (-1, LOW_ACE))):
        places = (sign * wishes).argsort(axis=0).argsort(axis=0)
        for index, move in enumerate(moves):
            kept = [card for card in (*view["hand"], *view["set_aside"]) if card != move["card"]]
            ranks = sorted(ace if card == "A" else ORDER[card] for card in kept)
            bids[plan, index, 0] = rank_of(move)
            bids[plan, index, 1:] = np.array(ranks, dtype=np.int8)[places]
    return bids


def _points(view: Mapping[str, Any], seat: int, takes: Array, faces: Array, copies: Array) -> Array:
    """The points of a seat's pile at the end of each playout."""
    pile = [view["joker_copies"] if card == JOKER else card for card in view["piles"][seat]]
    held = [FIXED_POINTS[card] for card in pile if card in FIXED_POINTS]

    def taken(amounts: Array) -> Array:
        return np.asarray((takes * amounts.astype(np.int8)).sum(axis=-2, dtype=np.int16))

    fixed, points = takes & IS_FIXED[faces], POINTS[faces].astype(np.int8)
    none = np.int8(99)
    lowest = np.where(fixed, points, none).min(axis=-2, initial=min(held, default=none))
    highest = (fixed * points).max(axis=-2, initial=max(held, default=0))
    jacks = pile.count("J") + taken(copies * (faces == JACK))
    kings = pile.count("K") + taken(copies * (faces == KING))
    return np.asarray(
        sum(held) + taken(copies * points) + jacks * (lowest % none) + kings * highest
    )


def _chance_to_win(scores: Array, target: int) -> Array:
    """A rough chance for the first seat: a lead counts for less the more there is left to play."""
    best = scores.max(axis=0)
    softness = np.where(best >= target, 1, 10 + 2 * np.sqrt(np.maximum(target - best, 0)))
    weights = np.exp((scores - best) / softness)
    return np.asarray(weights[0] / weights.sum(axis=0))
