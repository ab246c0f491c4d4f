"""A figure: one question about a game, and the rows of numbers that answer it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from typing import Any

from games.lib.intervals import rate_interval, t_95

Row = dict[str, Any]


@dataclass(frozen=True)
class Figure:
    """The chart, the table, the JSON and the CSV are all made from this, so they agree."""

    key: str
    question: str
    reading: str
    columns: dict[str, str]
    """Headings by row key. The first column labels a row. Each row also has an `interval`."""
    rows: list[Row]
    value: str
    """The column that is charted, and that the interval belongs to."""
    sample_size: int
    sample_unit: str
    baseline: str | None = None
    """A column to compare the value with."""
    across: str | None = None
    """A second label, which makes it a heat map."""
    is_rate: bool = True

    @property
    def label(self) -> str:
        return next(iter(self.columns))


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

    def mean(self, key: str) -> Row:
        """Of the values that ``observe`` was given, none of which is negative."""
        count, total, squares = self[f"{key}:n"], self[f"{key}:sum"], self[f"{key}:squares"]
        interval = None
        if count > 1:
            variance = (count * squares - total**2) / (count * (count - 1))
            margin = t_95(count - 1) * sqrt(variance / count)
            interval = [max(total / count - margin, 0.0), total / count + margin]
        return {"count": count, "mean": ratio(total, count), "interval": interval}


def observe(counts: Counter[str], key: str, value: int) -> None:
    counts[f"{key}:n"] += 1
    counts[f"{key}:sum"] += value
    counts[f"{key}:squares"] += value * value


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def rate(successes: int, trials: int, name: str = "rate") -> Row:
    return {name: ratio(successes, trials), "interval": rate_interval(successes, trials)}


def total(rows: list[Row], column: str) -> int:
    return sum(row[column] for row in rows)
