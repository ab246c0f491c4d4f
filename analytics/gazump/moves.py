"""A move of Gazump as a row of `moves.csv`."""

from collections.abc import Hashable, Sequence

from games.rules.position import PRESENCE_AFTER
from games.rules.record import Step

COLUMNS = ("cards", "dice", "total", "hand", "hand_size", "table", "rival_hand_size")


def describe(steps: Sequence[Step]) -> dict[int, Sequence[Hashable]]:
    described: dict[int, Sequence[Hashable]] = {}
    for n, (before, event, after) in enumerate(steps):
        if "seat" in event and event["type"] not in PRESENCE_AFTER:
            seat, hands, dice = event["seat"], before.state.hands, after.state.dice
            cards = event["card"] if "card" in event else tuple(event.get("cards", ()))
            hand, table = hands[seat], before.state.tables[seat]
            rival_hand_size = min(map(len, hands[:seat] + hands[seat + 1 :]))
            described[n] = (cards, dice, sum(dice), hand, len(hand), table, rival_hand_size)
    return described
