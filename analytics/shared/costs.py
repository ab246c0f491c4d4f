"""What a kind of choice costs its players, by the coach's reckoning."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean
from typing import Any

from analytics.shared.gaps import Sample
from analytics.shared.totals import COACH, PARTS, Totals, observe
from games.rules.protocol import Move

# Less would be written as 0.0%, or is within what the coach is out by.
LEAST_COST = 0.001


def count_cost(
    counts: Counter[str], kind: str, decision: Mapping[str, Any], instead: Move | None = None
) -> None:
    """Against the move that strong play makes ``instead``, or else against its mix."""
    options = decision["options"]
    shares = [each["move"] == instead if instead else each["share"] for each in options]
    strong = fmean([each["win_chance"] for each in options], shares)
    played = next(each["win_chance"] for each in options if each["played"])
    observe(counts, f"{COACH}cost:{kind}", round((strong - played) * PARTS))


def cost_in_words(totals: Totals, kinds: list[str], choice: str) -> str:
    costs = Sample.pooled(totals.sample(f"{COACH}cost:{kind}") for kind in kinds)
    if not costs.size:
        return ""
    cost = costs.mean / PARTS
    amount = f"{cost:.1%} of a win each time" if cost >= LEAST_COST else "next to nothing"
    return f"The coach finds that {choice} costs {amount}."
