"""How each card fares in Jazzy Gops."""

from collections import Counter
from collections.abc import Sequence

from analytics.facts.protocol import GameFacts
from analytics.figures import Figure, Totals, observe, rate, total
from games.rules.jazzy_gops import tricks
from games.rules.jazzy_gops.cards import (
    CARD_OF_RANK,
    HIGH_ACE,
    LOW_ACE,
    PRIZES,
    SUIT,
    rank_of,
    taker_of,
    worth,
)
from games.rules.record import Step
from games.rules.tuples import with_item

ACES = {HIGH_ACE: "high", LOW_ACE: "low"}
WAYS_TO_WIN = ("most", "fewest", "neither")


class JazzyGopsFacts(GameFacts):
    def count(self, steps: Sequence[Step], ranks: Sequence[int]) -> list[Counter[str]]:
        seats: list[Counter[str]] = [Counter() for _ in ranks]
        for before, event, after in steps:
            if event["type"] != "bid":
                continue
            # A prize with the Joker in it goes by the Joker's name.
            prize, counts = before.state.prize[0], seats[event["seat"]]
            counts[f"bid:{prize}:{event['card']}"] += 1
            if "ace" in event:
                counts[f"ace:{event['ace']}"] += 1
            if after.state.bids == tricks.NO_BIDS:
                _count_trick(
                    seats, prize, with_item(before.state.bids, event["seat"], rank_of(event))
                )
            if not after.state.prize:
                _count_piles(seats, after.state)
        if tricks.is_won(last := steps[-1].after.state):
            _count_last_deal(seats, last, ranks)
        return seats

    def figures(self, totals: Totals) -> list[Figure]:
        made = (_takes, _odd_ones_out, _bids_by_prize, _costs, _worths, _aces, _ways_to_win)
        return [each(totals) for each in made]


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


def _count_last_deal(seats: list[Counter[str]], state: tricks.State, ranks: Sequence[int]) -> None:
    points = tricks.points(state)
    middle = sorted(points)[1]
    for counts, own, rank in zip(seats, points, ranks, strict=True):
        way = "most" if own > middle else "fewest" if own < middle else "neither"
        counts[f"won_with:{way}"] += rank == 1


def _takes(totals: Totals) -> Figure:
    rows = [
        {
            "card": card,
            "bids": (bids := sum(totals[f"bid:{prize}:{card}"] for prize in PRIZES)),
            "taken": (taken := totals[f"highest:{card}"] + totals[f"odd:{card}"]),
            **rate(taken, bids, "take_rate"),
        }
        for card in SUIT
    ]
    return Figure(
        key="cards",
        question="How often does each bid take the prize?",
        reading="Of the times that a card was bid, tied tricks included, the share that took it.",
        columns={"card": "Bid", "bids": "Times bid", "taken": "Took it", "take_rate": "Take rate"},
        rows=rows,
        value="take_rate",
        sample_size=total(rows, "bids"),
        sample_unit="bids",
    )


def _odd_ones_out(totals: Totals) -> Figure:
    rows = [
        {
            "card": card,
            "highest": (highest := totals[f"highest:{card}"]),
            "odd_one_out": (odd := totals[f"odd:{card}"]),
            **rate(odd, highest + odd),
        }
        for card in SUIT
    ]
    return Figure(
        key="how-taken",
        question="When a bid takes the prize, how does it do it?",
        reading="The share of its prizes that came because the other two tied. It took the rest as "
        "the highest of three different cards.",
        columns={
            "card": "Bid",
            "highest": "As highest",
            "odd_one_out": "As odd one out",
            "rate": "Odd one out",
        },
        rows=rows,
        value="rate",
        sample_size=total(rows, "highest") + total(rows, "odd_one_out"),
        sample_unit="prizes taken",
    )


def _bids_by_prize(totals: Totals) -> Figure:
    rows = []
    for prize in PRIZES:
        bids = {card: totals[f"bid:{prize}:{card}"] for card in SUIT}
        whole = sum(bids.values())
        rows += [{"card": c, "prize": prize, "bids": n, **rate(n, whole)} for c, n in bids.items()]
    return Figure(
        key="bids-by-prize",
        question="What do players bid for each prize?",
        reading="Each row is one prize, and shows how its bids were shared among the cards.",
        columns={"card": "Bid", "prize": "Prize", "bids": "Times bid", "rate": "Share"},
        rows=rows,
        value="rate",
        across="prize",
        sample_size=total(rows, "bids"),
        sample_unit="bids",
    )


def _costs(totals: Totals) -> Figure:
    rows = [{"prize": prize, **totals.mean(f"cost:{prize}")} for prize in PRIZES]
    return Figure(
        key="prize-costs",
        question="What does each prize cost?",
        reading="The mean rank of the bid that took it: a low Ace is 1, a King 13 and a high Ace "
        "14. A diamond that rides with the Joker is paid for under the Joker.",
        columns={"prize": "Prize", "count": "Taken", "mean": "Winning bid"},
        rows=rows,
        value="mean",
        is_rate=False,
        sample_size=total(rows, "count"),
        sample_unit="prizes taken",
    )


def _worths(totals: Totals) -> Figure:
    rows = [{"prize": prize, **totals.mean(f"worth:{prize}")} for prize in PRIZES]
    return Figure(
        key="prize-worths",
        question="What does each prize turn out to be worth?",
        reading="Its points when the deal was scored. Only the Jack, the King and the Joker vary.",
        columns={"prize": "Prize", "count": "Scored", "mean": "Points"},
        rows=rows,
        value="mean",
        is_rate=False,
        sample_size=total(rows, "count"),
        sample_unit="cards scored",
    )


def _aces(totals: Totals) -> Figure:
    rows = [
        {
            "call": call,
            "bids": (bids := totals[f"ace:{call}"]),
            "taken": (taken := totals[f"ace_took:{call}"]),
            **rate(taken, bids, "take_rate"),
        }
        for call in ACES.values()
    ]
    return Figure(
        key="aces",
        question="How does a high Ace fare against a low one?",
        reading="The share of each call that took the prize. A low Ace is usually meant not to.",
        columns={"call": "Call", "bids": "Times bid", "taken": "Took it", "take_rate": "Take rate"},
        rows=rows,
        value="take_rate",
        sample_size=total(rows, "bids"),
        sample_unit="Aces",
    )


def _ways_to_win(totals: Totals) -> Figure:
    wins = {way: totals[f"won_with:{way}"] for way in WAYS_TO_WIN}
    whole = sum(wins.values())
    return Figure(
        key="ways-to-win",
        question="Do the most points or the fewest win the match?",
        reading="The winner's pile in the last deal. It can be neither only if a rival had left.",
        columns={"points": "Winner’s points", "wins": "Wins", "rate": "Share"},
        rows=[{"points": way, "wins": count, **rate(count, whole)} for way, count in wins.items()],
        value="rate",
        sample_size=whole,
        sample_unit="wins",
    )
