"""How each card fares in Jazzy Gops."""

from collections import Counter
from functools import cache
from itertools import product
from statistics import linear_regression

from analytics.jazzy_gops.counts import ACES
from analytics.shared.figure import Figure, Totals, mean, rate, rate_gaps, ratio, total
from analytics.shared.gaps import FEWEST_VALUES, Gap, Sample, mean_gap, rate_gap
from games.jazzy_gops.cards import CARD_OF_RANK, NAMES, ORDER, PRIZES, SUIT, taker_of

WAYS_TO_WIN = ("most", "fewest", "neither")


def figures(totals: Totals) -> list[Figure]:
    made = (_takes, _odd_ones_out, _bids_by_prize, _costs, _worths, _aces, _ways_to_win)
    return [each(totals) for each in made]


@cache
def _chance_to_take(rank: int) -> float:
    """Against two rivals who bid any card, and call an Ace either way."""
    shares = {other: (0.5 if other in ACES else 1) / len(SUIT) for other in CARD_OF_RANK}
    pairs = product(shares, repeat=2)
    return sum(shares[a] * shares[b] for a, b in pairs if taker_of((rank, a, b)) == 0)


def _times_bid(totals: Totals, card: str) -> int:
    return sum(totals[f"bid:{prize}:{card}"] for prize in PRIZES)


def _takes(totals: Totals) -> Figure:
    rows = [
        {
            "card": card,
            "bids": (bids := _times_bid(totals, card)),
            "taken": (taken := totals[f"highest:{card}"] + totals[f"odd:{card}"]),
            **rate(taken, bids, "take_rate"),
        }
        for card in SUIT
    ]
    expected = {card: _chance_to_take(ORDER[card]) for card in SUIT}
    aces_due = sum(totals[f"ace:{call}"] * _chance_to_take(rank) for rank, call in ACES.items())
    expected["A"] = ratio(aces_due, _times_bid(totals, "A")) or 0
    return Figure(
        key="cards",
        question="How often does each bid take the prize?",
        reading="Of the times that a card was bid, tied tricks included, the share that took it.",
        columns={"card": "Bid", "bids": "Times bid", "taken": "Took it", "take_rate": "Take rate"},
        rows=rows,
        value="take_rate",
        gaps=[rate_gap(row["taken"], row["bids"], expected[row["card"]]) for row in rows],
        baseline="Against random bids",
        names=NAMES,
        if_high="The {card} punches above its weight: it takes the prize {seen} of the time, "
        "where against random bids it would take {expected}.",
        if_low="The {card} disappoints: it takes the prize {seen} of the time, where against "
        "random bids it would take {expected}.",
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
    taken = [row["highest"] + row["odd_one_out"] for row in rows]
    overall = ratio(total(rows, "odd_one_out"), sum(taken))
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
        gaps=[rate_gap(r["odd_one_out"], n, overall) for r, n in zip(rows, taken, strict=True)],
        baseline="All cards",
        names=NAMES,
        if_high="The {card} relies on ties: {seen} of its prizes come as the odd one out, against "
        "{expected} for all cards.",
        restates_rules=True,
        sample_size=sum(taken),
        sample_unit="prizes taken",
    )


def _bids_by_prize(totals: Totals) -> Figure:
    rows, gaps = [], []
    overall = Counter({card: _times_bid(totals, card) for card in SUIT})
    for prize in PRIZES:
        bids = {card: totals[f"bid:{prize}:{card}"] for card in SUIT}
        whole = sum(bids.values())
        rows += [{"card": c, "prize": prize, "bids": n, **rate(n, whole)} for c, n in bids.items()]
        gaps += [rate_gap(n, whole, ratio(overall[c], overall.total())) for c, n in bids.items()]
    return Figure(
        key="bids-by-prize",
        question="What do players bid for each prize?",
        reading="Each row is one prize, and shows how its bids were shared among the cards.",
        columns={"card": "Bid", "prize": "Prize", "bids": "Times bid", "rate": "Share"},
        rows=rows,
        value="rate",
        across="prize",
        gaps=gaps,
        baseline="For any prize",
        names=NAMES,
        if_high="{who} likes to bid the {card} for the {prize}: {seen} of the time, where chance "
        "gives {expected}.",
        if_low="{who} avoids bidding the {card} for the {prize}: {seen} of the time, where chance "
        "gives {expected}.",
        sample_size=total(rows, "bids"),
        sample_unit="bids",
    )


def _price_gaps(totals: Totals) -> list[Gap | None]:
    """Against the going rate: a line through the diamonds' costs, by their points."""
    costs = {prize: totals.sample(f"cost:{prize}") for prize in PRIZES}
    points = {
        prize: worth.mean
        for prize in SUIT
        if (worth := totals.sample(f"worth:{prize}")).size >= FEWEST_VALUES and costs[prize].size
    }
    if len(points) < len(SUIT) / 2:
        return [None] * len(PRIZES)
    slope, base = linear_regression(list(points.values()), [costs[prize].mean for prize in points])
    whole = Sample.pooled(costs.values())
    return [
        mean_gap(cost, whole, base + slope * points[prize]) if prize in points else None
        for prize, cost in costs.items()
    ]


def _costs(totals: Totals) -> Figure:
    rows = [{"prize": prize, **mean(totals.sample(f"cost:{prize}"))} for prize in PRIZES]
    return Figure(
        key="prize-costs",
        question="What does each prize cost?",
        reading="The mean rank of the bid that took it: a low Ace is 1, a King 13 and a high Ace "
        "14. A diamond that rides with the Joker is paid for under the Joker.",
        columns={"prize": "Prize", "count": "Taken", "mean": "Winning bid"},
        rows=rows,
        value="mean",
        is_rate=False,
        gaps=_price_gaps(totals),
        baseline="What its points suggest",
        names=NAMES,
        if_high="{who} overpays for the {prize}: the winning bid averages {seen}, where its points "
        "suggest {expected}.",
        if_low="{who} gets the {prize} cheaply: the winning bid averages {seen}, where its points "
        "suggest {expected}.",
        sample_size=total(rows, "count"),
        sample_unit="prizes taken",
    )


def _worths(totals: Totals) -> Figure:
    worths = {prize: totals.sample(f"worth:{prize}") for prize in PRIZES}
    rows = [{"prize": prize, **mean(points)} for prize, points in worths.items()]
    return Figure(
        key="prize-worths",
        question="What does each prize turn out to be worth?",
        reading="Its points when the deal was scored. Only the Jack, the King and the Joker vary.",
        columns={"prize": "Prize", "count": "Scored", "mean": "Points"},
        rows=rows,
        value="mean",
        is_rate=False,
        gaps=[mean_gap(points, Sample.pooled(worths.values())) for points in worths.values()],
        baseline="All prizes",
        names=NAMES,
        if_high="The {prize} is worth {seen} points, and the average card {expected}.",
        restates_rules=True,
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
        gaps=rate_gaps(rows, "taken", "bids"),
        baseline="All Aces",
        if_high="A {call} Ace takes the prize {seen} of the time, against {expected} for all Aces.",
        restates_rules=True,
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
        gaps=[None if way == "neither" else rate_gap(n, whole, 0.5) for way, n in wins.items()],
        baseline="An even split",
        if_high="Matches are won with the {points} points: {seen} of winners had them in the last "
        "deal.",
        restates_rules=True,
        sample_size=whole,
        sample_unit="wins",
    )
