"""What is counted in a match of Gazump."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from analytics.gazump.choices import count_choice
from analytics.shared.totals import LUCK, PARTS, observe
from games.gazump.turns import GAZUMP_CARD
from games.rules.record import Step


def count(steps: Sequence[Step], ranks: Sequence[int]) -> list[Counter[str]]:
    seats: list[Counter[str]] = [Counter() for _ in ranks]
    rolls_by_hands: Counter[tuple[tuple[int, ...], ...]] = Counter()
    dealt: list[list[int]] = []
    for before, event, _ in steps:
        kind = event["type"]
        if kind == "deal":
            dealt = event["hands"]
            continue
        counts = seats[event["seat"]]
        if kind == "roll":
            counts[f"rolled:{sum(event['dice'])}"] += 1
            rolls_by_hands[before.state.hands] += 1
        elif kind == "play":
            for card in event["cards"]:
                counts[f"played:{card}"] += 1
        elif kind in ("pick_up", "gazump"):
            counts[f"{kind}:{event['card']}"] += 1
            counts["could_gazump"] += GAZUMP_CARD in before.state.hands[event["seat"]]
            if kind == "gazump":
                counts["did_gazump"] += 1
                counts[f"gazump_won:{event['card']}"] += ranks[event["seat"]] == 1
    for seat, hand in enumerate(dealt):
        counts, won = seats[seat], ranks[seat] == 1
        counts.update({f"seat:{seat}": 1, f"seat_won:{seat}": won})
        for card in set(hand):
            counts.update({f"dealt:{card}": 1, f"dealt_won:{card}": won})
            held = sum(rolls for hands, rolls in rolls_by_hands.items() if card in hands[seat])
            observe(counts, f"held:{card}", held)
    return seats


def count_review(steps: Sequence[Step], review: Mapping[str, Any]) -> list[Counter[str]]:
    """The deal and the dice owe nothing to anyone's habits, so their luck evens out."""
    seats: list[Counter[str]] = [Counter() for _ in review["luck"]]
    for counts, luck in zip(seats, review["luck"], strict=True):
        observe(counts, LUCK, round((luck["deal"] + luck["dice"]) * PARTS))
    for decision in review["decisions"]:
        if not decision["by_server"]:
            count_choice(seats[decision["seat"]], steps[decision["n"]], decision)
    return seats
