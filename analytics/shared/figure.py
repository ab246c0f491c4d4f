"""A figure: one question about a game, the rows of numbers on it, and what they show."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from typing import Any

from analytics.shared.gaps import Gap, Sample, rate_gap, stands_out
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
    gaps: list[Gap | None]
    """For each row, how far its value lies from the baseline."""
    baseline: str
    """What the values are compared with."""
    if_high: str
    """The finding, with places for {who}, {seen}, {expected} and the row's labels."""
    if_low: str = ""
    if_quiet: str = ""
    """What may be said with no finding, where chance is the usual answer."""
    who: str = "The club"
    names: Mapping[Any, str] = field(default_factory=dict)
    """For the labels that a sentence spells out."""
    ticks: Mapping[Any, str] = field(default_factory=dict)
    """For the labels that a chart changes."""
    restates_rules: bool = False
    across: str | None = None
    """A second label, which makes it a heat map."""
    is_rate: bool = True

    @property
    def label(self) -> str:
        return next(iter(self.columns))

    @property
    def sample(self) -> str:
        unit = re.sub(r"s\b", "", self.sample_unit) if self.sample_size == 1 else self.sample_unit
        return f"{self.sample_size:,} {unit}"

    @property
    def expected(self) -> list[float | None]:
        return [gap.expected if gap else None for gap in self.gaps]

    @property
    def has_baseline_column(self) -> bool:
        return self.baseline in self.columns.values()

    @cached_property
    def standouts(self) -> list[Gap | None]:
        """For each row, its gap if noise cannot explain it."""
        looked_at = sum(gap is not None for gap in self.gaps)
        return [gap if stands_out(gap, looked_at) else None for gap in self.gaps]

    @property
    def finding(self) -> str | None:
        """Words the row that stands out most."""
        pairs = zip(self.rows, self.standouts, strict=True)
        telling = [(row, gap) for row, gap in pairs if gap and (gap.z > 0 or self.if_low)]
        if not telling:
            return None
        row, gap = max(telling, key=lambda pair: abs(pair[1].z))
        labels = {
            key: self.names.get(row[key], row[key]) for key in (self.label, self.across) if key
        }
        seen, expected = gap.in_words(is_rate=self.is_rate)
        sentence = self.if_high if gap.z > 0 else self.if_low
        return sentence.format(**labels, who=self.who, seen=seen, expected=expected)


@dataclass(frozen=True)
class Totals:
    """Counts summed over matches, kept apart by the number of players."""

    by_size: Mapping[int, Counter[str]]

    def __getitem__(self, key: str) -> int:
        return sum(counts[key] for counts in self.by_size.values())

    @property
    def counts(self) -> Counter[str]:
        return sum(self.by_size.values(), Counter())

    def fair_share(self, key: str) -> float | None:
        """The mean of 1 / players, over all that the key counts."""
        shares = sum(counts[key] / size for size, counts in sorted(self.by_size.items()))
        return ratio(shares, self[key])

    def sample(self, key: str) -> Sample:
        """The values that ``observe`` was given."""
        return Sample(self[f"{key}:n"], self[f"{key}:sum"], self[f"{key}:squares"])


def observe(counts: Counter[str], key: str, value: int) -> None:
    counts[f"{key}:n"] += 1
    counts[f"{key}:sum"] += value
    counts[f"{key}:squares"] += value * value


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def rate(successes: int, trials: int, name: str = "rate") -> Row:
    return {name: ratio(successes, trials), "interval": rate_interval(successes, trials)}


def mean(sample: Sample) -> Row:
    """Of values that are never negative."""
    interval = None
    if sample.size > 1:
        margin = t_95(sample.size - 1) * sqrt(sample.variance / sample.size)
        interval = [max(sample.mean - margin, 0.0), sample.mean + margin]
    return {"count": sample.size, "mean": ratio(sample.total, sample.size), "interval": interval}


def rate_gaps(rows: list[Row], successes: str, trials: str) -> list[Gap | None]:
    """Each row against all the rows together."""
    overall = ratio(total(rows, successes), total(rows, trials))
    return [rate_gap(row[successes], row[trials], overall) for row in rows]


def total(rows: list[Row], column: str) -> int:
    return sum(row[column] for row in rows)
