"""The hands that the others may hold, drawn from what one seat has seen and from nothing else.

A seat that can play must, so every roll that it let go by rules some hands out. Cards are counted
in arrays, with the card as the index.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from analytics.shared.chances import Array
from games.gazump.turns import CARDS, COPIES, HAND_SIZE, State
from games.rules.record import Step

DRAWS = 2000
# Not 0, so that drawing goes on even if every draw so far has run into a dead end.
RULED_OUT = 1e-9


def possible_deals(
    steps: Sequence[Step], seat: int, count: int, rng: np.random.Generator
) -> list[State]:
    """Openings that fit all that the seat has seen, each as often as the shuffle would give it."""
    shown, lacked = _seen(steps)
    now = steps[-1].after.state
    shown[seat] = _counts(now.hands[seat] + now.tables[seat])
    dealt, deck = np.tile(shown, (DRAWS, 1, 1)), _counts([*CARDS] * COPIES)
    # Those of whom most is known go first, while the cards that they need are still there.
    for other in sorted(range(len(shown)), key=lambda each: -len(lacked[each])):
        for _ in range(HAND_SIZE - shown[other].sum()):
            fits = np.where(_would_give(dealt[:, other], lacked[other]), RULED_OUT, 1)
            weights = ((deck - dealt.sum(axis=1)) * fits).cumsum()
            # Evenly spaced, which keeps more of the draws alive than chance would.
            spots = (np.arange(DRAWS) + rng.random(DRAWS)) / DRAWS * weights[-1]
            draw, card = np.divmod(np.searchsorted(weights, spots, "right"), len(deck))
            dealt = dealt[draw]
            dealt[np.arange(DRAWS), other, card] += 1
    empty = ((),) * len(shown)
    return [
        State(tuple(map(_cards, each)), empty, roller=0, dice=(), stage="roll", actor=0)
        for each in rng.choice(dealt, count, replace=False)
    ]


def _seen(steps: Sequence[Step]) -> tuple[Array, list[set[tuple[int, ...]]]]:
    """By seat: the cards known to have been dealt to it, and the sets that cannot have been."""
    seats = len(steps[0].before.presence)
    shown = np.zeros((seats, CARDS.stop), int)
    lacked: list[set[tuple[int, ...]]] = [set() for _ in range(seats)]
    for _, event, after in steps:
        tables = after.state.tables
        shown = np.maximum(shown, list(map(_counts, tables)))
        if event["type"] == "pass":
            passer = event["seat"]
            shown[passer] = np.maximum(shown[passer], _counts(tables[passer] + after.state.dice))
        if event["type"] in ("roll", "pass"):
            for seat, cards in _not_held(event["seat"], after.state, event["type"] == "pass"):
                same = (card for card in tables[seat] if card in cards)
                lacked[seat].add(tuple(sorted((*cards, *same))))
    return shown, lacked


def _not_held(roller: int, after: State, passed: bool) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The seats that a roll went by, each with a play that it would have had to make."""
    if after.stage == "roller_plays":
        return
    if not passed:
        yield roller, after.dice
    for offset in range(len(after.tables)):
        seat = (roller + offset) % len(after.tables)
        if after.stage == "other_plays" and seat == after.actor:
            return
        yield seat, (sum(after.dice),)


def _would_give(dealt: Array, lacked: set[tuple[int, ...]]) -> Array:
    """By draw and card: whether that card would complete a set which the seat lacks."""
    completes = np.zeros(dealt.shape, bool)
    for cards in lacked:
        missing = np.maximum(_counts(cards) - dealt, 0)
        completes |= (missing == 1) & (missing.sum(axis=1, keepdims=True) == 1)
    return completes


def _counts(cards: Sequence[int]) -> Array:
    return np.bincount(np.array(cards, int), minlength=CARDS.stop)


def _cards(counts: Array) -> tuple[int, ...]:
    return tuple(np.repeat(np.arange(CARDS.stop), counts).tolist())
