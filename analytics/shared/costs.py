"""What a kind of choice costs its players, by the coach's reckoning."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from analytics.shared.gaps import Sample
from analytics.shared.totals import COACH, PARTS, Totals, observe

# Less would be written as 0.0%, or is within what the coach is out by.
LEAST_COST = 0.001


def count_cost(counts: Counter[str], kind: str, decision: Mapping[str, Any]) -> None:
    """Against strong play's own choice there, which need not be the one that is valued highest."""
    options = decision["options"]
    usual = sum((each["share"] or 0) * each["win_chance"] for each in options)
    played = next(each for each in options if each["played"])
    cost = decision["loss"] if played["share"] is None else usual - played["win_chance"]
    observe(counts, f"{COACH}cost:{kind}", round(cost * PARTS))


def cost_in_words(totals: Totals, kinds: list[str], choice: str) -> str:
    costs = Sample.pooled(totals.sample(f"{COACH}cost:{kind}") for kind in kinds)
    if not costs.size:
        return ""
    cost = costs.mean / PARTS
    amount = f"{cost:.1%} of a win on average" if cost >= LEAST_COST else "next to nothing"
    return f"The coach finds that {choice} costs {amount}."
