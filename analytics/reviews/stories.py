"""Each seat's match in a few figures: its costliest choices, and how much was luck."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analytics.shared.advice import DECIMALS
from analytics.shared.chances import final_shares
from analytics.shared.estimate import Estimate
from games.rules.position import PRESENCE_AFTER
from games.rules.record import Step

Decision = dict[str, Any]

CAUSES = ("own_choices", "other_choices", "absence", "luck")
COSTLIEST = 3
# A smaller loss would be shown as no points at all.
LEAST_COST = 0.005


def stories(
    steps: Sequence[Step], found: Estimate, decisions: Sequence[Decision]
) -> list[dict[str, Any]]:
    """A move's effect is what it did to each chance, against strong play. The rest is luck."""
    result = final_shares(steps[-1].after)
    seats = np.arange(len(result))
    fair_share = np.full(len(seats), 1 / len(seats))
    own, others, server = np.zeros((3, len(seats)))
    for decision in decisions:
        advice = found.advice[decision["n"]]
        effect = advice.option_for(steps[decision["n"]].event).chances - advice.expected
        if decision["by_server"]:
            server += effect
        else:
            own += effect * (seats == advice.seat)
            others += effect * (seats != advice.seat)
    changes = np.diff([fair_share, *found.chances], axis=0)
    server += changes[[event["type"] in PRESENCE_AFTER for _, event, _ in steps]].sum(axis=0)
    # Someone who was away at the end did not come back after all.
    server += result - found.chances[-1]
    luck = result - fair_share - own - others - server
    parts = {
        "fair_share": fair_share,
        **dict(zip(CAUSES, (own, others, server, luck), strict=True)),
        "result": result,
    }
    return [
        {
            "seat": seat,
            **{name: round(float(by_seat[seat]), DECIMALS) for name, by_seat in parts.items()},
            **_choices([d for d in decisions if d["seat"] == seat and not d["by_server"]]),
        }
        for seat in seats.tolist()
    ]


def _choices(own: Sequence[Decision]) -> dict[str, Any]:
    costly = [each for each in own if each["mistake"] or each["loss"] >= LEAST_COST]
    costly.sort(key=lambda each: -each["loss"])
    return {
        "choices": len(own),
        "mistakes": sum(each["mistake"] for each in own),
        "loss": round(sum(each["loss"] for each in own), DECIMALS),
        "random_loss": round(sum(map(_loss_at_random, own)), DECIMALS),
        "costliest": [each["n"] for each in costly[:COSTLIEST]],
    }


def _loss_at_random(decision: Decision) -> float:
    chances = [option["win_chance"] for option in decision["options"]]
    return float(max(chances) - np.mean(chances))
