"""A figure: one question about a game, and the rows of numbers that answer it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from typing import Any

Z_95 = 1.959964

Row = dict[str, Any]


@dataclass(frozen=True)
class Figure:
    """The chart, the table and the JSON are all made from this, so they cannot disagree."""

    key: str
    question: str
    reading: str
    columns: dict[str, str]
    """Headings by row key. The first column labels a row; every row also has an `interval`."""
    rows: list[Row]
    value: str
    sample: str
    baseline: str | None = None

    @property
    def label(self) -> str:
        return next(iter(self.columns))

    @property
    def sample_size(self) -> int:
        return sum(row[self.sample] for row in self.rows)


@dataclass(frozen=True)
class Totals:
    """Counts summed over matches, kept apart by the number of players."""

    by_size: Mapping[int, Counter[str]]

    def __getitem__(self, key: str) -> int:
        return sum(counts[key] for counts in self.by_size.values())

    def fair_share(self, key: str) -> float | None:
        """The mean of 1 / players, over all that the key counts."""
        shares = sum(counts[key] / size for size, counts in sorted(self.by_size.items()))
        return ratio(shares, self[key])


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def rate_interval(successes: int, trials: int) -> list[float]:
    """Wilson's 95% interval, which stays honest for small samples and for rates near 0 or 1."""
    centre = successes + Z_95**2 / 2
    spread = Z_95 * sqrt(successes * (trials - successes) / (trials or 1) + Z_95**2 / 4)
    whole = trials + Z_95**2
    low = (centre - spread) / whole if successes else 0.0
    high = (centre + spread) / whole if successes < trials else 1.0
    return [low, high]
