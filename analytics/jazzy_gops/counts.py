"""What is counted in a match of Jazzy Gops."""

from collections import Counter
from collections.abc import Sequence

from analytics.shared.figure import observe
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


def count(steps: Sequence[Step], ranks: Sequence[int]) -> list[Counter[str]]:
    seats: list[Counter[str]] = [Counter() for _ in ranks]
    for before, event, after in steps:
        if event["type"] != "bid":
            continue
        # A prize with the Joker in it goes by the Joker's name.
        prize, counts = before.state.prize[0], seats[event["seat"]]
        counts[f"bid:{prize}:{event['card']}"] += 1
        if "ace" in event:
            counts[f"ace:{event['ace']}"] += 1
            counts[f"high_ace:{prize}"] += event["ace"] == "high"
        if after.state.bids == tricks.NO_BIDS:
            _count_trick(seats, prize, with_item(before.state.bids, event["seat"], rank_of(event)))
        if not after.state.prize:
            _count_piles(seats, after.state)
    if tricks.is_won(last := steps[-1].after.state):
        _count_last_deal(seats, last, ranks)
    return seats


def _count_trick(seats: list[Counter[str]], prize: str, bids: tuple[int, ...]) -> None:
    if (taker := taker_of(bids)) is not None:
        counts, rank = seats[taker], bids[taker]
        counts[f"{'highest' if len(set(bids)) == 3 else 'odd'}:{CARD_OF_RANK[rank]}"] += 1
        observe(counts, f"cost:{prize}", rank)
        if rank in ACES:
            counts[f"ace_took:{ACES[rank]}"] += 1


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
