"""To a seat, every other card is unseen, so its chance follows from its own card alone."""

from dataclasses import replace
from math import comb

import numpy as np

from analytics.shared import random_play
from analytics.shared.advice import Advice, Option, is_a_choice
from analytics.shared.estimate import Estimate
from analytics.shared.protocol import Steps
from games.stick_or_swap.rules import CARDS


def advise(steps: Steps, seat: int) -> Advice:
    state = steps[-1].after.state
    card, rivals = state.hands[seat], state.seats - 1
    sticking = comb(card - 1, rivals) / comb(len(CARDS) - 1, rivals)
    options: list[Option] = []
    for chance, kind in sorted([(sticking, "stick"), (1 / state.seats, "swap")], reverse=True):
        chances = np.where(np.arange(state.seats) == seat, chance, (1 - chance) / rivals)
        why = f"{card - 1} of the other cards are lower than yours." if options else ""
        options.append(Option({"type": kind}, chances, 0.0, why))
    return Advice(seat, options, options[0].chances)


def review(steps: Steps) -> Estimate:
    chosen = {n: step.event["seat"] for n, step in enumerate(steps) if is_a_choice(step)}
    advice = {n: advise(steps[:n], seat) for n, seat in chosen.items()}
    return replace(random_play.review(steps), advice=advice)
