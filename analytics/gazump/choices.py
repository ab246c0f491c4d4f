"""Gazump's three kinds of choice: how they are made, beside how strong play makes them."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from analytics.shared.advice import is_a_choice
from analytics.shared.costs import cost_in_words, count_cost
from analytics.shared.figure import STRONG_BASELINE, Figure, Row, rate, total
from analytics.shared.gaps import Gap, rate_gap
from analytics.shared.totals import COACH, Totals, ratio
from games.gazump import bots
from games.rules.protocol import Move
from games.rules.record import Step

# Each is named for the move that sheds more cards.
KINDS = {
    "GAZUMP": "GAZUMP, rather than pick up",
    "Pair": "play the pair, rather than the total",
    "No pass": "play a pair with a 1, rather than pass",
}


def count_choice(counts: Counter[str], step: Step) -> None:
    """Only so that the figure's cases can be found."""
    if is_a_choice(step):
        counts[f"choice:{_kind_of(step.before.legal(step.event['seat']))}"] += 1


def count_verdict(counts: Counter[str], step: Step, decision: Mapping[str, Any]) -> None:
    (before, event, _), seat = step, decision["seat"]
    view, moves = before.game.view(before.state, seat), before.legal(seat)
    eager, strong = (bot(view, moves, Random(0)) for bot in (bots.always_play, bots.choose))
    kind, is_eager = _kind_of(moves), {**eager, "seat": seat} == event
    added = {"met": 1, "eager": is_eager, "strong": strong == eager}
    counts.update({f"{COACH}choice:{kind}:{key}": int(n) for key, n in added.items()})
    if is_eager != (strong == eager):
        count_cost(counts, f"{kind}:{is_eager}", decision, instead=strong)


def _kind_of(moves: list[Move]) -> str:
    types = {move["type"] for move in moves}
    return "GAZUMP" if "gazump" in types else "No pass" if "pass" in types else "Pair"


def figure(totals: Totals) -> Figure:
    def counted(kind: str, key: str) -> int:
        return totals[f"{COACH}choice:{kind}:{key}"]

    def cost_of(row: Row, gap: Gap) -> str:
        return cost_in_words(totals, [f"{row['move']}:{gap.z > 0}"], "differing in this way")

    rows = [
        {
            "move": kind,
            "chances": (met := counted(kind, "met")),
            "made": (made := counted(kind, "eager")),
            **rate(made, met),
            "facts": {"chances": [f"choice:{kind}"]},
        }
        for kind in KINDS
    ]
    expected = [ratio(counted(kind, "strong"), counted(kind, "met")) for kind in KINDS]
    return Figure(
        key="choices",
        question="Given the choice, how often do players shed more cards?",
        reading="A GAZUMP sheds more than a pick-up, a pair more than the total, and a pair with a "
        "1 more than a pass. Moves that the server made are left out.",
        columns={"move": "Move", "chances": "Chances", "made": "Made", "rate": "Share"},
        rows=rows,
        value="rate",
        names=KINDS,
        baseline=STRONG_BASELINE,
        gaps=[rate_gap(r["made"], r["chances"], p) for r, p in zip(rows, expected, strict=True)],
        if_high="{who} is quick to {move}: {seen} of the time, against {expected} for strong play "
        "in the same positions.",
        if_low="{who} is slow to {move}: {seen} of the time, against {expected} for strong play "
        "in the same positions.",
        cost_of=cost_of,
        is_of_own_choices=True,
        sample_size=total(rows, "chances"),
        sample_unit="choices",
    )
