"""A figure: one question about a game, the rows of numbers on it, and what they show."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import sqrt
from typing import Any, Self

from analytics.shared.gaps import (
    FALSE_ALARMS,
    FEWEST_VALUES,
    Gap,
    Sample,
    mean_gap,
    rate_gap,
    stands_out,
)
from analytics.shared.totals import Totals, ratio
from games.lib.intervals import rate_interval

Row = dict[str, Any]

STRONG_BASELINE = "Strong play"


@dataclass(frozen=True, kw_only=True)
class Figure:
    """The chart, the table, the JSON and the CSV are all made from this, so they agree."""

    key: str
    question: str
    reading: str
    columns: dict[str, str]
    """Headings by row key."""
    rows: list[Row]
    """Each also has what ``rate`` or ``mean`` gives it."""
    value: str
    """The column that is charted, and that the interval belongs to."""
    sample_size: int
    sample_unit: str
    is_rate: bool = True
    along: str | None = None
    """The column that labels a row, if it is not the first."""
    across: str | None = None
    """A second label, which makes it a heat map."""
    names: Mapping[Any, str] = field(default_factory=dict)
    """For the labels that a sentence spells out."""
    subject: str = ""
    """What a row's value is, for a card's page or a habit. It may have places for its labels."""

    lesson: str = ""
    """How the game goes. Only a figure of strong play has one, and that has no finding."""

    baseline: str = ""
    """What the values are compared with. ``against`` sets it, and the gaps."""
    gaps: Sequence[Gap | None] = ()
    """For each row, how far its value lies from the baseline."""
    if_high: str = ""
    """The finding, with places for {who}, {seen}, {expected} and the row's labels."""
    if_low: str = ""
    if_quiet: str = ""
    """What may be said with no finding, where chance is the usual answer."""
    cost_of: Callable[[Row, Gap], str] | None = None
    """What the coach says of a row's difference."""
    who: str = "The club"
    false_alarms: float = FALSE_ALARMS
    """How often noise may give it a finding. Those of one game add up to at most a tenth."""
    dispersion: float = 1
    """A row's variance, against that of independent cases. Sharing a match's luck raises it."""
    rises_with_skill: bool = False
    """Whether every row is higher for someone who wins more."""

    is_of_own_choices: bool = False
    """Whether it leaves out the moves that the server made."""
    links: Sequence[Mapping[str, str]] = ()
    """For each row, the address of the cases behind each of its counts."""

    @property
    def label(self) -> str:
        return self.along or next(iter(self.columns))

    @property
    def labels(self) -> list[str]:
        return [self.label, self.across] if self.across else [self.label]

    @property
    def sample(self) -> str:
        unit = re.sub(r"s\b", "", self.sample_unit) if self.sample_size == 1 else self.sample_unit
        return f"{self.sample_size:,} {unit}"

    @property
    def results(self) -> list[Row]:
        """The rows, as the API sends them."""
        return [
            {key: row[key] for key in row if key not in ("sample", "facts")} for row in self.rows
        ]

    @property
    def expected(self) -> list[float | None]:
        return [gap.expected if gap else None for gap in self.gaps] or [None] * len(self.rows)

    @property
    def extremes(self) -> tuple[Row, Row]:
        """The rows with the lowest value and the highest."""
        known = [row for row in self.rows if row[self.value] is not None]
        known.sort(key=lambda row: row[self.value])
        return known[0], known[-1]

    @property
    def has_intervals(self) -> bool:
        return any(row["interval"] for row in self.rows)

    @property
    def needs_baseline_column(self) -> bool:
        return bool(self.baseline) and self.baseline not in self.columns.values()

    def against(
        self, other: "Figure", baseline: str, *, parts: int = 1, noise: float = 1, scale: float = 1
    ) -> Self:
        """Compared with the same figure of other play, which counts a case as so many ``parts``.

        ``noise`` widens each variance, and ``scale`` multiplies each of the other's rates.
        """
        gaps: list[Gap | None] = []
        # The other play may have had more seats at its tables.
        for row, usual in zip(self.rows, other.rows, strict=False):
            own, theirs = row["sample"], usual["sample"]
            cases = theirs.size / parts
            # Play that would hardly ever be in such a case says nothing of how it goes.
            if not own.size or cases < min(own.size / 2, FEWEST_VALUES):
                gaps.append(None)
                continue
            if self.is_rate:
                gap = rate_gap(own.total, own.size, min(scale * theirs.mean, 1))
            else:
                gap = mean_gap(own, theirs)
            widening = noise * self.dispersion * max(own.size / cases, 1)
            gaps.append(gap and gap._replace(z=gap.z / sqrt(widening)))
        return replace(self, baseline=baseline, gaps=gaps)

    @cached_property
    def standouts(self) -> list[Gap | None]:
        """For each row, its gap if noise cannot explain it, and there are words for it."""
        looked_at = sum(gap is not None for gap in self.gaps)
        return [
            gap
            if gap and self._sentence(gap) and stands_out(gap, looked_at, self.false_alarms)
            else None
            for gap in self.gaps
        ] or [None] * len(self.rows)

    @property
    def finding(self) -> str | None:
        """Words the row that stands out most."""
        telling = [(row, gap) for row, gap in zip(self.rows, self.standouts, strict=True) if gap]
        if not telling:
            return None
        row, gap = max(telling, key=lambda pair: abs(pair[1].z))
        seen, expected = gap.in_words(is_rate=self.is_rate)
        said = self.worded(self._sentence(gap), row, who=self.who, seen=seen, expected=expected)
        return f"{said} {self.cost_of(row, gap)}".strip() if self.cost_of else said

    def row_name(self, row: Row) -> str:
        """By which a request asks for its cases."""
        return ",".join(str(row[key]) for key in self.labels)

    def row_in_words(self, row: Row) -> str:
        """As in "Bid: King · Prize: 5"."""
        return " · ".join(f"{self.columns[key]}: {self.name_in(row, key)}" for key in self.labels)

    def worded(self, sentence: str, row: Row, **more: str) -> str:
        labels = {key: self.name_in(row, key) for key in self.labels}
        return sentence.format(**labels, **more, row=row)

    def name_in(self, row: Row, column: str | None = None) -> str:
        label = row[column or self.label]
        return self.names.get(label, str(label))

    def _sentence(self, gap: Gap) -> str:
        return self.if_high if gap.z > 0 else self.if_low


def rate(successes: int, trials: int, name: str = "rate") -> Row:
    return {
        name: ratio(successes, trials),
        "interval": rate_interval(successes, trials),
        "sample": Sample(trials, successes, successes),
    }


def mean(sample: Sample) -> Row:
    """Of values that are never negative."""
    interval = sample.interval and [max(end, 0.0) for end in sample.interval]
    value = ratio(sample.total, sample.size)
    return {"count": sample.size, "mean": value, "interval": interval, "sample": sample}


def observed(totals: Totals, key: str) -> Row:
    """The mean of the values that ``observe`` was given."""
    return mean(totals.sample(key)) | counted(totals, count=f"{key}:n")


def counted(totals: Totals, **keys: str | Sequence[str]) -> Row:
    """Columns that each add up some counts, and so lead to their cases. The first is the row's."""
    facts = {column: [key] if isinstance(key, str) else key for column, key in keys.items()}
    return {column: sum(totals[key] for key in facts[column]) for column in facts} | {
        "facts": facts
    }


def share(totals: Totals, name: str = "rate", **keys: str | Sequence[str]) -> Row:
    """As ``counted``, with the second column as a share of the first."""
    row = counted(totals, **keys)
    whole, part, *_ = (row[column] for column in keys)
    return row | rate(part, whole, name)


def with_shares(rows: list[Row], column: str) -> list[Row]:
    """Gives each row its share of that column's total."""
    whole = total(rows, column)
    return [row | rate(row[column], whole) for row in rows]


def total(rows: list[Row], column: str) -> int:
    return sum(row[column] for row in rows)
