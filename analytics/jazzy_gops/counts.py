"""What is counted in a match of Jazzy Gops."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from analytics.shared.costs import count_cost
from analytics.shared.strong_play import EXPECTED, EXPECTED_PARTS
from analytics.shared.totals import CountsAt, observe
from games.jazzy_gops import tricks
from games.jazzy_gops.cards import (
    CARD_OF_RANK,
    HIGH_ACE,
    LOW_ACE,
    rank_of,
    standings,
    taker_of,
    worth,
)
from games.rules.record import Step
from games.rules.tuples import with_item

ACES = {HIGH_ACE: "high", LOW_ACE: "low"}


def count(steps: Sequence[Step], ranks: Sequence[int], at: CountsAt) -> None:
    for n, (before, event, after) in enumerate(steps):
        if event["type"] != "bid":
            continue
        seats, prize = at(n), _prize_in(before.state)
        _count_bid(seats[event["seat"]], prize, rank_of(event))
        if after.state.bids == tricks.NO_BIDS:
            _count_trick(seats, prize, with_item(before.state.bids, event["seat"], rank_of(event)))
        if not after.state.prize:
            _count_piles(seats, after.state)
    if tricks.is_won(last := steps[-1].after.state):
        _count_last_deal(at(len(steps) - 1), last, ranks)


def count_review(steps: Sequence[Step], review: Mapping[str, Any]) -> list[Counter[str]]:
    """What the bids cost, and what strong play would have counted in the same positions."""
    own = {each["n"]: each for each in review["decisions"] if not each["by_server"]}
    costs: list[Counter[str]] = [Counter() for _ in range(3)]
    for n, decision in own.items():
        before, event, _ = steps[n]
        count_cost(costs[event["seat"]], f"{_prize_in(before.state)}:{event['card']}", decision)
    expected: list[Counter[str]] = [Counter() for _ in range(3)]
    for prize, mixes in _strong_mixes(steps, own):
        for bids in product(*mixes):
            times = round(EXPECTED_PARTS * prod(map(dict.__getitem__, mixes, bids)))
            if times:
                _count_trick(expected, prize, bids, times)
                for counts, rank in zip(expected, bids, strict=True):
                    _count_bid(counts, prize, rank, times)
    for counts, strong in zip(costs, expected, strict=True):
        counts.update({EXPECTED + key: count for key, count in strong.items()})
    return costs


def _strong_mixes(
    steps: Sequence[Step], decisions: Mapping[int, Any]
) -> Iterator[tuple[str, list[dict[int, float]]]]:
    """Each trick's prize, and each seat's odds by rank. A bid that nobody chose stays as it was."""
    mixes: list[dict[int, float]] = [{}] * 3
    for n, (before, event, after) in enumerate(steps):
        if event["type"] == "bid":
            mix = _mix_in(decisions[n]) if n in decisions else {rank_of(event): 1.0}
            mixes[event["seat"]] = mix
            if after.state.bids == tricks.NO_BIDS:
                yield _prize_in(before.state), list(mixes)


def _mix_in(decision: Mapping[str, Any]) -> dict[int, float]:
    return {rank_of(each["move"]): each["share"] for each in decision["options"] if each["share"]}


def _prize_in(state: tricks.State) -> str:
    """A prize with the Joker in it goes by the Joker's name."""
    return state.prize[0]


def _count_bid(counts: Counter[str], prize: str, rank: int, times: int = 1) -> None:
    counts[f"bid:{prize}:{CARD_OF_RANK[rank]}"] += times
    if rank in ACES:
        counts[f"ace:{ACES[rank]}"] += times
        counts[f"high_ace:{prize}"] += times * (rank == HIGH_ACE)


def _count_trick(
    seats: list[Counter[str]], prize: str, bids: Sequence[int], times: int = 1
) -> None:
    if (taker := taker_of(bids)) is not None:
        counts, rank = seats[taker], bids[taker]
        counts[f"{'highest' if len(set(bids)) == 3 else 'odd'}:{CARD_OF_RANK[rank]}"] += times
        observe(counts, f"cost:{prize}", rank, times)
        if rank in ACES:
            counts[f"ace_took:{ACES[rank]}"] += times


def _count_piles(seats: list[Counter[str]], state: tricks.State) -> None:
    for counts, pile in zip(seats, state.piles, strict=True):
        for card, points in zip(pile, worth(pile, tricks.joker_copies(state)), strict=True):
            observe(counts, f"worth:{card}", points)
    for counts, standing in zip(seats, standings(tricks.points(state)), strict=True):
        counts[f"pile:{'middle' if standing == 'level' else standing}"] += 1


def _count_last_deal(seats: list[Counter[str]], state: tricks.State, ranks: Sequence[int]) -> None:
    points = tricks.points(state)
    middle = sorted(points)[1]
    for counts, own, rank in zip(seats, points, ranks, strict=True):
        way = "most" if own > middle else "fewest" if own < middle else "neither"
        counts[f"won_with:{way}"] += rank == 1
