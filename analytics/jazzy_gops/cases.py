"""The explorer's cases in Jazzy Gops: each bid, by its prize, standing and stage of the deal."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from analytics.shared.cases import CASE_PARTS, Case, Measure, Verdict
from analytics.shared.chances import Array
from games.jazzy_gops import cards, tricks
from games.rules.record import Step
from games.rules.tuples import with_item

STANDINGS = ("leading", "between", "trailing")
# By the last of a deal's thirteen prizes that each holds.
STAGES = {"early": 4, "middle": 9, "late": 13}
STAGE_AT = {n: next(stage for stage, last in STAGES.items() if n <= last) for n in range(1, 14)}


class Situation(NamedTuple):
    prize: str
    standing: str
    stage: str


SITUATIONS = [Situation(*each) for each in product(cards.PRIZES, STANDINGS, STAGES)]
NUMBER_OF: dict[tuple[str, str, str], int] = {each: n for n, each in enumerate(SITUATIONS)}
# A move is numbered by its place here.
BIDS = [cards.bid_of(rank) for rank in sorted(cards.CARD_OF_RANK)]
SHAPE = (len(Measure), len(SITUATIONS), len(BIDS))
# Matches to 100 between strong bots. `python -m bench.strong_cases` makes them again.
STRONG_FILE, STRONG_MATCHES = Path(__file__).with_name("strong_cases.npz"), 200


@cache
def strong_grid() -> Array:
    with np.load(STRONG_FILE) as stored:
        return np.asarray(stored["grid"])


def move_of(bid: Mapping[str, Any]) -> int:
    return cards.rank_of(bid) - 1


def situation_of(state: tricks.State, seat: int) -> Situation:
    return SITUATIONS[_number_of(state, seat)]


def _number_of(state: tricks.State, seat: int) -> int:
    place = len(cards.SUIT) + 1 - len(state.unspent[seat]) - len(state.set_aside)
    return NUMBER_OF[state.prize[0], _standing(state.scores, seat), STAGE_AT[place]]


# The scores stay the same for a whole deal.
@lru_cache(maxsize=16)
def _standing(scores: tuple[int, ...], seat: int) -> str:
    own, lowest, highest = scores[seat], min(scores), max(scores)
    if lowest < own == highest:
        return "leading"
    return "trailing" if lowest == own < highest else "between"


def prizes_taken(steps: Sequence[Step]) -> Iterator[tuple[int, int]]:
    """The numbers of the bid that took each prize, and of its trick's last bid."""
    latest = [0, 0, 0]
    for n, (before, event, after) in enumerate(steps):
        if event["type"] == "bid":
            latest[event["seat"]] = n
            if after.state.bids == tricks.NO_BIDS:
                bids = with_item(before.state.bids, event["seat"], cards.rank_of(event))
                if (taker := cards.taker_of(bids)) is not None:
                    yield latest[taker], n


def cases(steps: Sequence[Step], at_random: Collection[int]) -> list[Case]:
    took = dict(prizes_taken(steps))
    return [
        Case(n, seat, _number_of(before.state, seat), move_of(event), int(n in took))
        for n, (before, event, _) in enumerate(steps)
        if event["type"] == "bid" and n not in at_random
        for seat in [event["seat"]]
    ]


def verdicts(steps: Sequence[Step], review: Mapping[str, Any]) -> dict[int, Verdict]:
    forced = {
        n: Verdict([move_of(event)], [CASE_PARTS], [0])
        for n, (_, event, _) in enumerate(steps)
        if event["type"] == "bid"
    }
    return forced | {each["n"]: _verdict(each["options"]) for each in review["decisions"]}


def _verdict(options: Sequence[Mapping[str, Any]]) -> Verdict:
    # In one order, since that packs smaller.
    options = sorted(options, key=lambda each: move_of(each["move"]))
    chances, shares = ([each[key] for each in options] for key in ("win_chance", "share"))
    mix = fmean(chances, shares)
    return Verdict(
        [move_of(each["move"]) for each in options],
        [round(share * CASE_PARTS) for share in shares],
        [round((chance - mix) * CASE_PARTS) for chance in chances],
    )
