"""Skill and luck apart: how much of a win a player gives away for each choice, and is given."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations_with_replacement
from math import sqrt
from typing import Any, NamedTuple

from analytics.shared.gaps import FEWEST_VALUES, Sample, mean_gap, stands_out
from games.lib.intervals import t_95

PREFIX = "coach:"
# Tallies hold whole numbers.
PARTS = 100_000
WIDEST_INTERVAL = 0.6
# With fewer, an interval can be narrow by accident.
FEWEST_CHOICES = 30


class Skill(NamedTuple):
    """An interval is None from a single match."""

    matches: int
    choices: int
    mistakes: int
    loss: float
    """The mean, for a choice."""
    interval: list[float] | None
    relative_loss: float | None
    """Against choosing at random in the same positions. Someone far behind has little to lose,
    so this compares players better than the mean does. None if nothing was at stake."""
    relative_interval: list[float] | None

    @property
    def is_rough(self) -> bool:
        """Whether the relative loss could as well be a strong player's as a careless one's."""
        span = self.relative_interval
        return self.choices < FEWEST_CHOICES or not span or span[1] - span[0] > WIDEST_INTERVAL


class Luck(NamedTuple):
    matches: int
    wins: float
    """What it has added to their wins, or taken from them."""
    is_unusual: bool

    @property
    def is_ordinary(self) -> bool:
        """With few matches it is too early to say either."""
        return self.matches >= FEWEST_VALUES and not self.is_unusual


def count_skill(story: Mapping[str, Any]) -> dict[str, int]:
    """What one seat's reviewed match adds to its player's tallies."""
    sums = {key: round(story[key] * PARTS) for key in ("loss", "random_loss")}
    sums["choices"] = story["choices"]
    products = {f"{a}*{b}": sums[a] * sums[b] for a, b in combinations_with_replacement(sums, 2)}
    counts = {"matches": int(story["choices"] > 0), "mistakes": story["mistakes"]}
    # In two parts, since a tally holds nothing below zero.
    luck = round(story["luck"] * PARTS)
    counts |= {"reviewed": 1, "good_luck": max(luck, 0), "bad_luck": max(-luck, 0)}
    products["luck*luck"] = luck**2
    return {PREFIX + key: count for key, count in (counts | sums | products).items() if count}


def skill_from(tallied: Counter[str]) -> Skill | None:
    totals = Counter(
        {k.removeprefix(PREFIX): n for k, n in tallied.items() if k.startswith(PREFIX)}
    )
    if not totals["matches"]:
        return None
    return Skill(
        totals["matches"],
        totals["choices"],
        totals["mistakes"],
        *_loss_per(totals, "choices", PARTS),
        *(_loss_per(totals, "random_loss", 1) if totals["random_loss"] else (None, None)),
    )


def luck_from(own: Counter[str], club: Counter[str]) -> Luck | None:
    theirs, everyones = (
        Sample(
            each[f"{PREFIX}reviewed"],
            each[f"{PREFIX}good_luck"] - each[f"{PREFIX}bad_luck"],
            each[f"{PREFIX}luck*luck"],
        )
        for each in (own, club)
    )
    is_unusual = stands_out(mean_gap(theirs, everyones, expected=0))
    return Luck(theirs.size, theirs.total / PARTS, is_unusual) if theirs.size else None


def _loss_per(totals: Counter[str], whole: str, unit: int) -> tuple[float, list[float] | None]:
    """The choices of one match share its stakes, so the interval counts matches, not choices."""
    matches, ratio = totals["matches"], totals["loss"] / totals[whole]
    if matches == 1:
        return ratio / unit, None
    squares = totals["loss*loss"] - 2 * ratio * totals[f"loss*{whole}"]
    squares += ratio**2 * totals[f"{whole}*{whole}"]
    margin = t_95(matches - 1) * sqrt(max(squares, 0) * matches / (matches - 1)) / totals[whole]
    return ratio / unit, [max(ratio - margin, 0) / unit, (ratio + margin) / unit]
