"""What Gazump tells the figures."""

from collections.abc import Sequence

from analytics.facts.gazump import counts, figures
from analytics.facts.protocol import GameFacts
from analytics.figures import Row
from games.rules.record import Step


class GazumpFacts(GameFacts):
    # Nearly all luck: a narrow spread keeps a lucky run from looking like skill.
    skill_spread = 40
    score_unit = "card"
    move_columns = ("cards", "dice", "total", "hand", "hand_size", "table", "rival_hand_size")

    count = staticmethod(counts.count)
    habits = staticmethod(figures.habits)
    figures = staticmethod(figures.figures)

    def describe_move(self, steps: Sequence[Step], n: int) -> Row:
        before, event, after = steps[n]
        seat, hands, dice = event["seat"], before.state.hands, after.state.dice
        return {
            "cards": [event["card"]] if "card" in event else event.get("cards"),
            "dice": dice,
            "total": sum(dice),
            "hand": hands[seat],
            "hand_size": len(hands[seat]),
            "table": before.state.tables[seat],
            "rival_hand_size": min(map(len, hands[:seat] + hands[seat + 1 :])),
        }
