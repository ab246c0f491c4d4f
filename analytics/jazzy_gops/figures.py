"""How each card fares in Jazzy Gops."""

from analytics.jazzy_gops.counts import ACES
from analytics.shared.costs import cost_in_words
from analytics.shared.figure import Figure, Row, counted, observed, share, total, with_shares
from analytics.shared.gaps import MORE_FALSE_ALARMS, Gap
from analytics.shared.totals import Totals
from games.jazzy_gops.cards import NAMES, PRIZES, SUIT, name_of

WAYS_TO_WIN = ("most", "fewest", "neither")
# Two bids of one rank fail together.
TIED_BIDS = 1.5
# Given its position, a strong bid is far less of a surprise than one drawn from all of them.
# Lower than this, clubs of strong bots pass the figure's share of false alarms.
GIVEN_THE_POSITION = 0.4


def figures(totals: Totals) -> list[Figure]:
    made = (_takes, _odd_ones_out, _bids_by_prize, _costs, _worths, _aces, _ways_to_win)
    return [each(totals) for each in made]


def _cost_of_bids(totals: Totals, prize: str) -> str:
    kinds = [f"{prize}:{card}" for card in SUIT]
    return cost_in_words(totals, kinds, f"a bid of theirs for the {name_of(prize)}")


def _takes(totals: Totals) -> Figure:
    def row(card: str) -> Row:
        bids, taken = [f"bid:{p}:{card}" for p in PRIZES], [f"highest:{card}", f"odd:{card}"]
        return {"card": card, **share(totals, "take_rate", bids=bids, taken=taken)}

    rows = list(map(row, SUIT))
    return Figure(
        key="cards",
        question="How often does each bid take the prize?",
        reading="Of the times that a card was bid, tied tricks included, the share that took it.",
        columns={"card": "Bid", "bids": "Times bid", "taken": "Took it", "take_rate": "Take rate"},
        rows=rows,
        value="take_rate",
        subject="As a bid, it takes the prize",
        names=NAMES,
        dispersion=TIED_BIDS,
        if_high="{who} gets a lot from the {card}: it takes the prize {seen} of the time, and in "
        "strong play {expected}.",
        if_low="{who} gets little from the {card}: it takes the prize {seen} of the time, and in "
        "strong play {expected}.",
        sample_size=total(rows, "bids"),
        sample_unit="bids",
    )


def _odd_ones_out(totals: Totals) -> Figure:
    def row(card: str) -> Row:
        odd, highest = f"odd:{card}", f"highest:{card}"
        return {
            "card": card,
            **share(totals, taken=[odd, highest], odd_one_out=odd, highest=highest),
        }

    rows = list(map(row, SUIT))
    return Figure(
        key="how-taken",
        question="When a bid takes the prize, how does it do it?",
        reading="The share of its prizes that came because the other two tied. It took the rest as "
        "the highest of three different cards.",
        columns={
            "card": "Bid",
            "taken": "Took it",
            "highest": "As highest",
            "odd_one_out": "As odd one out",
            "rate": "Odd one out",
        },
        rows=rows,
        value="rate",
        subject="Of its prizes, those that came from a tie",
        names=NAMES,
        if_high="{who} owes much to ties with the {card}: {seen} of its prizes "
        "come that way, and in strong play {expected}.",
        if_low="{who} owes little to ties with the {card}: {seen} of its prizes "
        "come that way, and in strong play {expected}.",
        sample_size=total(rows, "taken"),
        sample_unit="prizes taken",
    )


def _bids_by_prize(totals: Totals) -> Figure:
    def cost_of(row: Row, gap: Gap) -> str:
        if gap.z < 0:
            return _cost_of_bids(totals, row["prize"])
        return cost_in_words(totals, [f"{row['prize']}:{row['card']}"], "such a bid")

    rows = []
    for prize in PRIZES:
        own = [
            {"card": c, "prize": prize, **counted(totals, bids=f"bid:{prize}:{c}")} for c in SUIT
        ]
        rows += with_shares(own, "bids")
    return Figure(
        key="bids-by-prize",
        question="What do players bid for each prize?",
        reading="Each row is one prize, and shows how its bids were shared among the cards.",
        columns={"card": "Bid", "prize": "Prize", "bids": "Times bid", "rate": "Share"},
        rows=rows,
        value="rate",
        across="prize",
        names=NAMES,
        false_alarms=MORE_FALSE_ALARMS,
        dispersion=GIVEN_THE_POSITION,
        if_high="{who} likes to bid the {card} for the {prize}: {seen} of the time, against "
        "{expected} for strong play in the same positions.",
        if_low="{who} avoids bidding the {card} for the {prize}: {seen} of the time, against "
        "{expected} for strong play in the same positions.",
        cost_of=cost_of,
        sample_size=total(rows, "bids"),
        sample_unit="bids",
    )


def _costs(totals: Totals) -> Figure:
    rows = [{"prize": prize, **observed(totals, f"cost:{prize}")} for prize in PRIZES]
    return Figure(
        key="prize-costs",
        question="What does each prize cost?",
        reading="The mean rank of the bid that took it: a low Ace is 1, a King 13 and a high Ace "
        "14. A diamond that rides with the Joker is paid for under the Joker.",
        columns={"prize": "Prize", "count": "Taken", "mean": "Winning bid"},
        rows=rows,
        value="mean",
        is_rate=False,
        names=NAMES,
        subject="As a prize, its winning bid out of 14",
        if_high="{who} pays a lot for the {prize}: the winning bid averages {seen}, and in strong "
        "play {expected}.",
        if_low="{who} pays little for the {prize}: the winning bid averages {seen}, and in strong "
        "play {expected}.",
        cost_of=lambda row, gap: _cost_of_bids(totals, row["prize"]),
        sample_size=total(rows, "count"),
        sample_unit="prizes taken",
    )


def _worths(totals: Totals) -> Figure:
    rows = [{"prize": prize, **observed(totals, f"worth:{prize}")} for prize in PRIZES]
    return Figure(
        key="prize-worths",
        question="What does each prize turn out to be worth?",
        reading="Its points when the deal was scored. Only the Jack, the King and the Joker vary.",
        columns={"prize": "Prize", "count": "Scored", "mean": "Points"},
        rows=rows,
        value="mean",
        is_rate=False,
        names=NAMES,
        subject="As a prize, its points",
        sample_size=total(rows, "count"),
        sample_unit="cards scored",
    )


def _aces(totals: Totals) -> Figure:
    rows = [
        {"call": call, **share(totals, "take_rate", bids=f"ace:{call}", taken=f"ace_took:{call}")}
        for call in ACES.values()
    ]
    return Figure(
        key="aces",
        question="How does a high Ace fare against a low one?",
        reading="The share of each call that took the prize. A low Ace is usually meant not to.",
        columns={"call": "Call", "bids": "Times bid", "taken": "Took it", "take_rate": "Take rate"},
        rows=rows,
        value="take_rate",
        dispersion=TIED_BIDS,
        if_high="{who} gets a lot from a {call} Ace: it takes the prize {seen} of the time, and "
        "in strong play {expected}.",
        if_low="{who} gets little from a {call} Ace: it takes the prize {seen} of the time, and "
        "in strong play {expected}.",
        sample_size=total(rows, "bids"),
        sample_unit="Aces",
    )


def _ways_to_win(totals: Totals) -> Figure:
    rows = [{"points": way, **counted(totals, wins=f"won_with:{way}")} for way in WAYS_TO_WIN]
    return Figure(
        key="ways-to-win",
        question="Do the most points or the fewest win the match?",
        reading="The winner's pile in the last deal. It can be neither only if a rival had left.",
        columns={"points": "Winner’s points", "wins": "Wins", "rate": "Share"},
        rows=with_shares(rows, "wins"),
        value="rate",
        sample_size=total(rows, "wins"),
        sample_unit="wins",
    )
