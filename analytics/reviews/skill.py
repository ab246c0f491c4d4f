"""Skill and luck apart: how accurately a player chooses, and what chance has given them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from math import pow, sqrt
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


def accuracy_of(relative_loss: float) -> float:
    """100 for no loss, and 25 for as much as random choices make. It only nears 0."""
    return round(100 * pow(AT_RANDOM / 100, relative_loss), 1)


class Losses(NamedTuple):
    """Summed over some choices, beside what choosing at random would have lost there."""

    loss: float
    random_loss: float
    choices: int

    @classmethod
    def of(cls, decisions: Sequence[Decision]) -> "Losses":
        loss = sum(each["loss"] for each in decisions)
        return cls(loss, sum(map(_loss_at_random, decisions)), len(decisions))

    @property
    def accuracy(self) -> float | None:
        is_real = self.random_loss >= LEAST_AT_STAKE
        return accuracy_of(self.loss / self.random_loss) if is_real else None


def _loss_at_random(decision: Decision) -> float:
    chances = [option["win_chance"] for option in decision["options"]]
    return float(max(chances) - fmean(chances))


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
    counts = sums | {
        f"{a}*{b}": sums[a] * sums[b] for a, b in combinations_with_replacement(sums, 2)
    }
    counts |= {"matches": int(bool(decisions)), "mistakes": sum(d["mistake"] for d in decisions)}
    return {f"{COACH}skill:{key}": count for key, count in without_zeros(counts).items()}


def skill_from(tallied: Mapping[str, int]) -> Skill | None:
    prefix = f"{COACH}skill:"
    sums = Counter({k.removeprefix(prefix): n for k, n in tallied.items() if k.startswith(prefix)})
    if not sums["matches"]:
        return None
    loss, interval = _loss_per(sums, "choices")
    is_real = sums["random_loss"] >= LEAST_AT_STAKE * PARTS
    relative, span = _loss_per(sums, "random_loss") if is_real else (None, None)
    return Skill(
        matches=sums["matches"],
        choices=sums["choices"] // PARTS,
        mistakes=sums["mistakes"],
        accuracy=None if relative is None else accuracy_of(relative),
        accuracy_interval=span and [accuracy_of(each) for each in reversed(span)],
        loss=loss,
        interval=interval,
        relative_loss=relative,
        relative_interval=span,
    )


def _loss_per(sums: Counter[str], whole: str) -> tuple[float, list[float] | None]:
    """The choices of one match share its stakes, so the interval counts matches, not choices."""
    matches, ratio = sums["matches"], sums["loss"] / sums[whole]
    if matches == 1:
        return ratio, None
    squares = sums["loss*loss"] - 2 * ratio * sums[f"loss*{whole}"]
    squares += ratio**2 * sums[f"{whole}*{whole}"]
    margin = t_95(matches - 1) * sqrt(max(squares, 0) * matches / (matches - 1)) / sums[whole]
    return ratio, [max(ratio - margin, 0), ratio + margin]


def luck_from(own: Totals, club: Totals) -> Luck | None:
    """None in a game that cannot tell luck from how players' habits meet."""
    theirs = own.sample(LUCK)
    is_unusual = stands_out(mean_gap(theirs, club.sample(LUCK), expected=0))
    return Luck(theirs.size, theirs.total / PARTS, is_unusual) if theirs.size else None
