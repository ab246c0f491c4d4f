"""What a game's figures say of each of its cards."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from analytics.shared.cases import FEWEST_CASES
from analytics.shared.explorer import CardGuide
from analytics.shared.figure import Figure, Row

CARD_LABELS = ("card", "prize")


class Fact(NamedTuple):
    """One figure's row for a card."""

    figure: Figure
    number: int

    @property
    def row(self) -> Row:
        return self.figure.rows[self.number]

    @property
    def value(self) -> Any:
        return self.row[self.figure.value]

    @property
    def cases(self) -> int:
        return int(self.row["sample"].size)

    @property
    def link(self) -> str:
        return next(iter(self.figure.links[self.number].values()), "") if self.figure.links else ""


class Spread(NamedTuple):
    faces: list[tuple[Any, Fact]]
    is_the_clubs: bool
    """Or else it is of strong play."""


def facts_of(card: object, figures: Sequence[Figure]) -> Iterator[Fact]:
    for figure in figures:
        if figure.subject and figure.label in CARD_LABELS:
            rows = enumerate(figure.rows)
            yield from (Fact(figure, n) for n, row in rows if row[figure.label] == card)


def spread_of(guide: CardGuide, own: Sequence[Figure], strong: Sequence[Figure]) -> Spread:
    """Each card with its first fact. The faces are for comparing, so all have one source."""

    def faces(figures: Sequence[Figure]) -> list[tuple[Any, Fact]]:
        return [(card, next(facts_of(card, figures))) for card in guide.cards]

    is_enough = all(fact.cases >= FEWEST_CASES for _, fact in faces(own))
    return Spread(faces(own if is_enough else strong), is_enough)
