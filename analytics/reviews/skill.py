"""Skill and luck apart: how accurately a player chooses, and what chance has given them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import pow, sqrt
from operator import add
from statistics import fmean
from typing import Any, NamedTuple

from analytics.shared.gaps import FEWEST_VALUES, mean_gap, stands_out
from analytics.shared.totals import COACH, LUCK, PARTS, Totals, without_zeros
from games.lib.intervals import t_95

Decision = Mapping[str, Any]

AT_RANDOM = 25
# With less at stake than this, one choice was as good as another.
LEAST_AT_STAKE = 0.005
# With fewer, an interval can be narrow by accident.
FEWEST_CHOICES = 30
# Each measure is one sum of ``Losses`` over another.
RATIOS = (("loss", "choices"), ("loss", "random_loss"), ("waste", "random_waste"))


def accuracy_of(relative_waste: float) -> float:
    """100 for no waste, and 25 for as much as random choices make. It only nears 0."""
    return round(100 * pow(AT_RANDOM / 100, relative_waste), 1)


class Losses(NamedTuple):
    """Summed over some choices, beside what choosing at random would have lost there."""

    choices: int
    loss: float
    random_loss: float
    waste: float
    """The losses of moves that are not strong. Among those that are, a gap is the coach's noise."""
    random_waste: float

    @classmethod
    def of(cls, decisions: Sequence[Decision]) -> "Losses":
        sums = [0.0] * 4
        for options in (each["options"] for each in decisions):
            losses = [options[0]["win_chance"] - each["win_chance"] for each in options]
            wastes = [loss * (not o["strong"]) for loss, o in zip(losses, options, strict=True)]
            played = [each["played"] for each in options].index(True)
            added = (losses[played], fmean(losses), wastes[played], fmean(wastes))
            sums = list(map(add, sums, added))
        return cls(len(decisions), *sums)

    @property
    def accuracy(self) -> float | None:
        is_real = self.random_waste >= LEAST_AT_STAKE
        return accuracy_of(self.waste / self.random_waste) if is_real else None


class Skill(NamedTuple):
    """An interval is None from a single match."""

    matches: int
    choices: int
    mistakes: int
    accuracy: float | None
    accuracy_interval: list[float] | None
    loss: float
    interval: list[float] | None
    relative_loss: float | None
    relative_interval: list[float] | None

    @property
    def is_rough(self) -> bool:
        return self.choices < FEWEST_CHOICES or not self.accuracy_interval


class Luck(NamedTuple):
    matches: int
    wins: float
    """What it has added to their wins, or taken from them."""
    is_unusual: bool

    @property
    def is_ordinary(self) -> bool:
        """With few matches it is too early to say either."""
        return self.matches >= FEWEST_VALUES and not self.is_unusual


def count_skill(decisions: Sequence[Decision]) -> dict[str, int]:
    """What one seat's own choices in a match add to its player's tallies."""
    sums = {key: round(value * PARTS) for key, value in Losses.of(decisions)._asdict().items()}
    pairs = sorted({pair for a, b in RATIOS for pair in ((a, a), (a, b), (b, b))})
    counts = sums | {f"{a}*{b}": sums[a] * sums[b] for a, b in pairs}
    counts |= {"matches": int(bool(decisions)), "mistakes": sum(d["mistake"] for d in decisions)}
    return {f"{COACH}skill:{key}": count for key, count in without_zeros(counts).items()}


def skill_from(tallied: Mapping[str, int]) -> Skill | None:
    prefix = f"{COACH}skill:"
    sums = Counter({k.removeprefix(prefix): n for k, n in tallied.items() if k.startswith(prefix)})
    if not sums["matches"]:
        return None
    (loss, interval), (relative, relative_span), (waste, span) = (_ratio(sums, *r) for r in RATIOS)
    is_real = sums["random_waste"] >= LEAST_AT_STAKE * PARTS
    return Skill(
        matches=sums["matches"],
        choices=sums["choices"] // PARTS,
        mistakes=sums["mistakes"],
        accuracy=accuracy_of(waste) if is_real and waste is not None else None,
        accuracy_interval=[accuracy_of(each) for each in span[::-1]] if is_real and span else None,
        loss=loss or 0.0,
        interval=interval,
        relative_loss=relative,
        relative_interval=relative_span,
    )


def _ratio(sums: Counter[str], part: str, whole: str) -> tuple[float | None, list[float] | None]:
    """The choices of one match share its stakes, so the interval counts matches, not choices."""
    if not sums[whole]:
        return None, None
    matches, ratio = sums["matches"], sums[part] / sums[whole]
    if matches == 1:
        return ratio, None
    squares = sums[f"{part}*{part}"] - 2 * ratio * sums[f"{part}*{whole}"]
    squares += ratio**2 * sums[f"{whole}*{whole}"]
    margin = t_95(matches - 1) * sqrt(max(squares, 0) * matches / (matches - 1)) / sums[whole]
    return ratio, [max(ratio - margin, 0), ratio + margin]


def luck_from(own: Totals, club: Totals) -> Luck | None:
    """None in a game that cannot tell luck from how players' habits meet."""
    theirs = own.sample(LUCK)
    is_unusual = stands_out(mean_gap(theirs, club.sample(LUCK), expected=0))
    return Luck(theirs.size, theirs.total / PARTS, is_unusual) if theirs.size else None
