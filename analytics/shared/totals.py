"""Counts of what happened in matches. They are whole numbers, so a match can be taken out again."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from analytics.shared.gaps import Sample

# Each seat of each match whose moves are known.
SEATS = "seats"
# What a review adds begins with this.
COACH = "coach:"
REVIEW_VERSION = 4
"""Raise it when a method of the coach changes, and the worker does every review again."""
REVIEWED = f"{COACH}reviewed:{REVIEW_VERSION}"
LUCK = f"{COACH}luck"
# A chance is counted in this many parts.
PARTS = 100_000

CountsAt = Callable[[int], list[Counter[str]]]
"""Given an event's number, where to count what it did, by seat. So a count can find its cases."""


@dataclass(frozen=True)
class Totals:
    """Counts summed over matches, kept apart by the number of players."""

    by_size: Mapping[int, Counter[str]]

    def __getitem__(self, key: str) -> int:
        return sum(counts[key] for counts in self.by_size.values())

    @property
    def counts(self) -> Counter[str]:
        return summed(self.by_size.values())

    def fair_share(self, key: str) -> float | None:
        """The mean of 1 / players, over all that the key counts."""
        shares = sum(counts[key] / size for size, counts in sorted(self.by_size.items()))
        return ratio(shares, self[key])

    def sample(self, key: str) -> Sample:
        """The values that ``observe`` was given."""
        return Sample(self[f"{key}:n"], self[f"{key}:sum"], self[f"{key}:squares"])


def observe(counts: Counter[str], key: str, value: int, times: int = 1) -> None:
    counts[f"{key}:n"] += times
    counts[f"{key}:sum"] += times * value
    counts[f"{key}:squares"] += times * value * value


def summed(many: Iterable[Mapping[str, int]]) -> Counter[str]:
    """Unlike adding counters, it keeps what is below zero."""
    whole: Counter[str] = Counter()
    for counts in many:
        whole.update(counts)
    return whole


def without_zeros(counts: Mapping[str, int]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if count}


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
