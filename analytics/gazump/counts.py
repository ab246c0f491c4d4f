"""What is counted in a match of Gazump."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from analytics.gazump.choices import count_choice, count_verdict
from analytics.shared.totals import LUCK, PARTS, CountsAt, observe
from games.gazump.turns import GAZUMP_CARD
from games.rules.record import Step


def count(steps: Sequence[Step], ranks: Sequence[int], at: CountsAt) -> None:
    rolls_by_hands: Counter[tuple[tuple[int, ...], ...]] = Counter()
    dealt: list[tuple[Counter[str], list[int]]] = []
    for n, step in enumerate(steps):
        before, event, _ = step
        if event["type"] == "deal":
            dealt = list(zip(at(n), event["hands"], strict=True))
        elif event["type"] == "roll":
            at(n)[event["seat"]][f"rolled:{sum(event['dice'])}"] += 1
            rolls_by_hands[before.state.hands] += 1
        else:
            _count_move(at(n)[event["seat"]], step, won=ranks[event["seat"]] == 1)
    for seat, (counts, hand) in enumerate(dealt):
        won = ranks[seat] == 1
        counts.update({f"seat:{seat}": 1, f"seat_won:{seat}": won})
        for card in set(hand):
            counts[f"dealt:{card}"] += 1
            counts[f"dealt_won:{card}"] += won
            held = sum(rolls for hands, rolls in rolls_by_hands.items() if card in hands[seat])
            observe(counts, f"held:{card}", held)


def _count_move(counts: Counter[str], step: Step, *, won: bool) -> None:
    (before, event, _), kind = step, step.event["type"]
    count_choice(counts, step)
    if kind == "play":
        for card in event["cards"]:
            counts[f"played:{card}"] += 1
    elif kind in ("pick_up", "gazump"):
        counts[f"{kind}:{event['card']}"] += 1
        counts["could_gazump"] += GAZUMP_CARD in before.state.hands[event["seat"]]
        if kind == "gazump":
            counts["did_gazump"] += 1
            counts[f"gazump_won:{event['card']}"] += won


def count_review(steps: Sequence[Step], review: Mapping[str, Any]) -> list[Counter[str]]:
    """The deal and the dice owe nothing to anyone's habits, so their luck evens out."""
    seats: list[Counter[str]] = [Counter() for _ in review["luck"]]
    for counts, luck in zip(seats, review["luck"], strict=True):
        observe(counts, LUCK, round((luck["deal"] + luck["dice"]) * PARTS))
    for decision in review["decisions"]:
        if not decision["by_server"]:
            count_verdict(seats[decision["seat"]], steps[decision["n"]], decision)
    return seats
