"""How the habits of two players differ, or those of one player in two seasons."""

from collections.abc import Sequence
from typing import NamedTuple

from analytics.shared.figure import Figure, Row
from analytics.shared.gaps import Gap, gap_between, stands_out


class Difference(NamedTuple):
    figure: Figure
    row: Row
    gap: Gap
    """What is ``seen`` is the first's, and what is ``expected`` the second's."""

    @property
    def subject(self) -> str:
        return self.figure.worded(self.figure.subject, self.row)

    @property
    def both(self) -> tuple[str, str]:
        return self.gap.in_words(is_rate=self.figure.is_rate)


def differences(first: Sequence[Figure], second: Sequence[Figure]) -> list[Difference]:
    """One for each row in which both have cases."""
    return [
        Difference(figure, row, gap)
        for figure, other in zip(first, second, strict=True)
        for row, theirs in zip(figure.rows, other.rows, strict=True)
        if (gap := gap_between(row["sample"], theirs["sample"]))
    ]


def beyond_noise(some: Sequence[Difference], looked_at: int) -> list[Difference]:
    """The clearest first. All that were looked at share one allowance of false alarms."""
    clear = (each for each in some if stands_out(each.gap, looked_at))
    return sorted(clear, key=lambda each: -abs(each.gap.z))
