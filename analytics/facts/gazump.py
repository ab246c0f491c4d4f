"""How each card fares in Gazump."""

from collections import Counter
from collections.abc import Sequence

from analytics.facts.protocol import GameFacts
from analytics.figures import Figure, Totals, rate_interval, ratio
from games.rules.gazump.turns import CARDS
from games.rules.record import Step


class GazumpFacts(GameFacts):
    # Nearly all luck: a narrow spread keeps a lucky run from looking like skill.
    skill_spread = 40

    def count(self, steps: Sequence[Step], ranks: Sequence[int]) -> list[Counter[str]]:
        seats: list[Counter[str]] = [Counter() for _ in ranks]
        for _, event, _ in steps:
            if event["type"] == "deal":
                for counts, hand, rank in zip(seats, event["hands"], ranks, strict=True):
                    for card in set(hand):
                        counts[f"dealt:{card}"] += 1
                        counts[f"dealt_won:{card}"] += rank == 1
        return seats

    def figures(self, totals: Totals) -> list[Figure]:
        return [_wins_when_dealt(totals)]


def _wins_when_dealt(totals: Totals) -> Figure:
    rows = []
    for card in CARDS:
        dealt, wins = totals[f"dealt:{card}"], totals[f"dealt_won:{card}"]
        rows.append(
            {
                "card": card,
                "dealt": dealt,
                "wins": wins,
                "win_rate": ratio(wins, dealt),
                "expected": totals.fair_share(f"dealt:{card}"),
                "interval": rate_interval(wins, dealt),
            }
        )
    return Figure(
        key="cards",
        question="Which cards win when you are dealt them?",
        reading="The share of opening hands holding the card that went on to win. A card helps or "
        "hurts only if its interval clears the fair share, which is one win for each seat in turn.",
        columns={
            "card": "Card",
            "dealt": "Dealt",
            "wins": "Wins",
            "win_rate": "Win rate",
            "expected": "Fair share",
        },
        rows=rows,
        value="win_rate",
        sample="dealt",
        baseline="expected",
    )
