"""How each card fares in Jazzy Gops."""

from collections import Counter
from collections.abc import Sequence

from analytics.facts.protocol import GameFacts
from analytics.figures import Figure, Totals, rate_interval, ratio
from games.rules.jazzy_gops.cards import SUIT
from games.rules.record import Step


class JazzyGopsFacts(GameFacts):
    def count(self, steps: Sequence[Step], ranks: Sequence[int]) -> list[Counter[str]]:
        seats: list[Counter[str]] = [Counter() for _ in ranks]
        for before, event, after in steps:
            if event["type"] != "bid":
                continue
            seats[event["seat"]][f"bid:{event['card']}"] += 1
            trick = before.uncovered(event, after).get("trick")
            if trick and (taker := trick["taker"]) is not None:
                seats[taker][f"took:{trick['bids'][taker]['card']}"] += 1
        return seats

    def figures(self, totals: Totals) -> list[Figure]:
        return [_takes(totals)]


def _takes(totals: Totals) -> Figure:
    rows = []
    for card in SUIT:
        bids, taken = totals[f"bid:{card}"], totals[f"took:{card}"]
        rows.append(
            {
                "card": card,
                "bids": bids,
                "taken": taken,
                "take_rate": ratio(taken, bids),
                "interval": rate_interval(taken, bids),
            }
        )
    return Figure(
        key="cards",
        question="How often does each bid take the prize?",
        reading="Of the times that a card was bid, tied tricks included, the share that took the "
        "prize. A low card takes it when the other two tie.",
        columns={"card": "Card", "bids": "Bids", "taken": "Took the prize", "take_rate": "Rate"},
        rows=rows,
        value="take_rate",
        sample="bids",
    )
