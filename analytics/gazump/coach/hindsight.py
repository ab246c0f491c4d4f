"""A match of Gazump in hindsight: what the deal, the dice and each choice were worth."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from analytics.gazump.coach import odds
from analytics.gazump.coach.advice import advise
from analytics.shared.advice import is_a_choice
from analytics.shared.chances import (
    Array,
    final_shares,
    rollouts_within,
    simulation_error,
    win_shares,
)
from analytics.shared.estimate import Estimate
from games.rules.position import PRESENCE_AFTER, Position
from games.rules.record import Step

ROLL_BUDGET = 8_000_000
TRIAL_ROLLOUTS = 10
CAUSES = ("deal", "dice", "own_choices", "other_choices", "leaving")


def review(steps: Sequence[Step]) -> Estimate:
    hindsight = Hindsight([after for _, _, after in steps])
    chances = [hindsight.wins(after).mean(axis=1) for _, _, after in steps]
    chosen = {n: step for n, step in enumerate(steps) if is_a_choice(step)}
    return Estimate(
        chances,
        hindsight.rollouts,
        simulation_error(hindsight.rollouts),
        {"luck": _luck(steps, chances)},
        {n: advise(steps[:n], step.event["seat"]) for n, step in chosen.items()},
    )


class Hindsight:
    """Who wins from each position of one match. One with a choice counts as its better move."""

    def __init__(self, positions: Sequence[Position]) -> None:
        self.rollouts: int | None = None
        dealt = next((each.state for each in positions if each.state.stage != "deal"), None)
        if dealt is None:
            return
        self._deal = odds.Deal(dealt)
        if self._deal.seats == 2:
            self._solved = odds.solve(self._deal)
            return
        starts = sorted({self._key(roll) for each in positions for roll in _next_rolls(each)})
        # Some deals take five times as many rolls to finish as others.
        trial = odds.simulate([self._deal], starts, TRIAL_ROLLOUTS)
        self.rollouts = rollouts_within(ROLL_BUDGET, trial.rolls // TRIAL_ROLLOUTS)
        finals = odds.simulate([self._deal], starts, self.rollouts).finals
        self._finals = dict(zip(starts, finals, strict=True))

    def wins(self, position: Position) -> Array:
        """By seat and rollout, where one column stands for a certainty or an exact chance."""
        state = position.state
        if position.is_over or state.stage == "deal":
            return win_shares(np.array(position.scores)[:, None], position)
        if state.stage != "roll":
            outcomes = (self.wins(after) for after in _options(position))
            return max(outcomes, key=lambda wins: wins[state.actor].mean())
        held, roller = self._key(position)
        if self.rollouts:
            return win_shares(self._deal.hand_sizes(self._finals[held, roller]), position)
        return np.array([[self._solved[roller, held]], [1 - self._solved[roller, held]]])

    def _key(self, position: Position) -> tuple[int, int]:
        return self._deal.encode(position.state), position.state.roller


def _options(position: Position) -> list[Position]:
    """Where each move between one roll and the next leads."""
    if position.is_over or position.state.stage in ("deal", "roll"):
        return []
    seat = position.state.actor
    return [position.after({**move, "seat": seat}) for move in position.legal(seat)]


def _next_rolls(position: Position) -> Iterator[Position]:
    if position.state.stage == "roll" and not position.is_over:
        yield position
    for after in _options(position):
        yield from _next_rolls(after)


def _luck(steps: Sequence[Step], chances: Sequence[Array]) -> list[dict[str, Any]]:
    """For each seat, the parts that take it from a fair share to its result."""
    result = final_shares(steps[-1].after)
    seats = np.arange(len(result))
    parts = {cause: np.zeros(len(seats)) for cause in CAUSES}
    changes = np.diff(chances, axis=0, prepend=1 / len(seats))
    for (_, event, _), change in zip(steps, changes, strict=True):
        if event["type"] in PRESENCE_AFTER:
            parts["leaving"] += change
        elif event["type"] in ("deal", "roll"):
            parts["deal" if event["type"] == "deal" else "dice"] += change
        else:
            parts["own_choices"] += change * (seats == event["seat"])
            parts["other_choices"] += change * (seats != event["seat"])
    # Someone who was away at the end did not come back after all.
    parts["leaving"] += result - chances[-1]
    columns = {"fair_share": np.full(len(seats), 1 / len(seats)), **parts, "result": result}
    return [
        {"seat": int(seat), **{name: round(float(by[seat]), 7) for name, by in columns.items()}}
        for seat in seats
    ]
