"""A move of Gazump as a row of `moves.csv`."""

from collections.abc import Sequence

from analytics.shared.figure import Row
from games.rules.record import Step

COLUMNS = ("cards", "dice", "total", "hand", "hand_size", "table", "rival_hand_size")


def describe(steps: Sequence[Step], n: int) -> Row:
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
