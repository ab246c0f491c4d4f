"""Each seat's match in a few figures: how well it played, and whether play or luck decided."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from analytics.reviews.skill import Losses
from analytics.shared.advice import DECIMALS
from analytics.shared.chances import Array, final_shares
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
    result = final_shares(steps[-1].after)
    fair_share = 1 / len(result)
    effects = _effects(steps, found, decisions)
    return [
        {
            "seat": seat,
            "fair_share": round(fair_share, DECIMALS),
            **_causes(float(result[seat]) - fair_share, *effects[:, seat].tolist()),
            "result": round(float(result[seat]), DECIMALS),
            **_choices(own_choices(decisions, seat)),
        }
        for seat in range(len(result))
    ]


def own_choices(decisions: Sequence[Decision], seat: int) -> list[Decision]:
    """Those that the seat made itself, and unaided."""
    return [d for d in decisions if d["seat"] == seat and not (d["by_server"] or d["hinted"])]


def _effects(steps: Sequence[Step], found: Estimate, decisions: Sequence[Decision]) -> Array:
    """What own choices, others' and absence did to each seat's chance, against strong play."""
    result = final_shares(steps[-1].after)
    seats = np.arange(len(result))
    own, others, absence = effects = np.zeros((3, len(seats)))
    for decision in decisions:
        advice = found.advice[decision["n"]]
        effect = advice.option_for(steps[decision["n"]].event).chances - advice.expected
        if decision["by_server"]:
            absence += effect
        else:
            own += effect * (seats == advice.seat)
            others += effect * (seats != advice.seat)
    changes = np.diff(found.chances, axis=0, prepend=1 / len(seats))
    absence += changes[[event["type"] in PRESENCE_AFTER for _, event, _ in steps]].sum(axis=0)
    # Someone who was away at the end did not come back after all.
    absence += result - found.chances[-1]
    return effects


def _causes(way: float, own: float, others: float, absence: float) -> dict[str, Any]:
    """Effects that cancel can each pass 100%, so the way to the result is shared out instead."""
    play = own + others
    parts = _shared(way, {"luck": way - play - absence, "play": play, "absence": absence})
    decided_by = max(parts, key=lambda cause: abs(parts[cause]))
    parts |= _shared(parts["play"], {"own_choices": own, "other_choices": others})
    return {cause: round(parts[cause], DECIMALS) for cause in CAUSES} | {"decided_by": decided_by}


def _shared(way: float, effects: Mapping[str, float]) -> dict[str, float]:
    """Among the effects that pushed that way, by how hard they did."""
    pushes = {cause: max(effect * way, 0) for cause, effect in effects.items()}
    return {cause: push and way * push / sum(pushes.values()) for cause, push in pushes.items()}


def _choices(own: Sequence[Decision]) -> dict[str, Any]:
    losses = Losses.of(own)
    costly = [each for each in own if each["mistake"] or _is_costly(each)]
    costly.sort(key=lambda each: (not each["mistake"], -each["loss"]))
    return {
        "accuracy": losses.accuracy,
        "choices": len(own),
        "mistakes": sum(each["mistake"] for each in own),
        "loss": round(losses.loss, DECIMALS),
        "random_loss": round(losses.random_loss, DECIMALS),
        "costliest": [each["n"] for each in costly[:COSTLIEST]],
    }


def _is_costly(decision: Decision) -> bool:
    is_strong = any(each["played"] and each["strong"] for each in decision["options"])
    return decision["loss"] >= LEAST_COST and not is_strong
