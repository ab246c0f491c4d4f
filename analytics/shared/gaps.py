"""Telling a pattern from noise. docs/figures.md gives the method, and how often it errs."""

from collections.abc import Iterable
from math import copysign, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from games.lib.intervals import t_95

FALSE_ALARMS = 0.01
# For the one figure of a game that a habit or loaded dice show in first, and for a lone question.
MORE_FALSE_ALARMS = 0.03
# What a baseline never or always does is tested as if it did so this often, or this seldom.
RAREST = 0.002
# The mean of fewer values is too far from normal.
FEWEST_VALUES = 10


class Gap(NamedTuple):
    """How far a number lies from what was to be expected."""

    seen: float
    expected: float
    z: float
    """In standard deviations. It is negative where the number is the lower."""

    def in_words(self, *, is_rate: bool = True) -> tuple[str, str]:
        """Both numbers, with enough decimals to tell them apart."""
        forms = (".0%", ".1%", ".2%") if is_rate else (".1f", ".2f")
        pairs = [(format(self.seen, form), format(self.expected, form)) for form in forms]
        return next((pair for pair in pairs if pair[0] != pair[1]), pairs[-1])


class Sample(NamedTuple):
    """Some values, as the sums that a tally can hold."""

    size: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def pooled(cls, samples: Iterable["Sample"]) -> "Sample":
        return cls(*map(sum, zip(*samples, strict=True)))

    @property
    def mean(self) -> float:
        return self.total / self.size

    @property
    def variance(self) -> float:
        return (self.size * self.squares - self.total**2) / (self.size * (self.size - 1))

    @property
    def interval(self) -> list[float] | None:
        """Student's, for the mean."""
        if self.size < 2:
            return None
        margin = t_95(self.size - 1) * sqrt(max(self.variance, 0) / self.size)
        return [self.mean - margin, self.mean + margin]


def rate_gap(successes: float, trials: int, expected: float | None) -> Gap | None:
    """By the likelihood ratio of a count one nearer to chance.

    That never overstates a binomial tail, however few the trials.
    """
    if not trials or expected is None:
        return None
    usual = trials * min(max(expected, RAREST), 1 - RAREST)
    nearer = max(successes - 1, usual) if successes > usual else min(successes + 1, usual)
    counts = ((nearer, usual), (trials - nearer, trials - usual))
    deviance = 2 * sum(count * log(count / due) for count, due in counts)
    seen = successes / trials
    z = 0 if seen == expected else copysign(sqrt(max(deviance, 0)), successes - usual)
    return Gap(seen, expected, z)


def mean_gap(part: Sample, whole: Sample, expected: float | None = None) -> Gap | None:
    """Against the whole's mean, unless another is expected. The whole says how values spread."""
    if not part.size or whole.size < 2:
        return None
    expected = whole.mean if expected is None else expected
    is_testable = part.size >= FEWEST_VALUES and whole.variance > 0
    z = (part.mean - expected) / sqrt(whole.variance / part.size) if is_testable else 0
    return Gap(part.mean, expected, z)


def gap_between(own: Sample, other: Sample, step: float = 1) -> Gap | None:
    """Of two samples, either of which may be noisy. Their values are multiples of ``step``."""
    if not own.size or not other.size:
        return None
    spread, rarity = Sample.pooled([own, other]).variance, 1 / own.size + 1 / other.size
    # Half a step is taken off, since the normal curve has none.
    beyond = max(abs(own.mean - other.mean) - step * rarity / 2, 0)
    is_testable = min(own.size, other.size) >= FEWEST_VALUES and spread > 0
    z = copysign(beyond / sqrt(spread * rarity), own.mean - other.mean) if is_testable else 0
    return Gap(own.mean, other.mean, z)


def stands_out(
    gap: Gap | None, looked_at: int = 1, false_alarms: float = MORE_FALSE_ALARMS
) -> bool:
    """The more numbers were looked at, the further one of them must stray (Bonferroni)."""
    return gap is not None and abs(gap.z) > -NormalDist().inv_cdf(false_alarms / 2 / looked_at)
