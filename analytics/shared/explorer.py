"""What a game gives the explorer, and the page of each of its cards."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from rest_framework.serializers import Serializer

from analytics.shared.cases import Case, Shape, Verdict
from analytics.shared.chances import Array
from analytics.shared.figure import Figure
from analytics.shared.gaps import Sample
from games.errors import Malformed
from games.rules.record import Step
from games.rules.words import either

Filters = Mapping[str, str]
"""As a query has them."""


class Tallied(NamedTuple):
    """The cases of some of a club's seats."""

    grids: Mapping[int, Array]
    """By the number of players."""
    seats: int
    table: int
    """The number of players that was asked for, or else the club's usual one."""
    is_any_table: bool = True


class Choice(NamedTuple):
    """Something to tap, which changes a question."""

    label: str
    filters: Filters | None
    """What it sets, where an empty value clears one. None if no case could then fit."""
    is_on: bool = False
    face: object = None
    """Set if it is drawn as a card."""
    note: str = ""


class Control(NamedTuple):
    label: str
    choices: Sequence[Choice]
    suit: str = ""
    is_tucked_away: bool = False
    is_in_use: bool = False
    """Then it is on show, even if it is tucked away."""


class Question(Protocol):
    @property
    def words(self) -> str:
        """Its cases, as in "bids for the 10 when trailing"."""

    def admits(self, case: Case) -> bool: ...

    def controls(self, table: int) -> list[Control]: ...

    def answer(self, tallied: Tallied) -> dict[str, Any]:
        """It has `cases`, `too_few`, `summary` and `rows`. Each row has its `filters`."""


@dataclass(frozen=True, kw_only=True)
class Explorer:
    shape: Shape
    """Stored grids have it, so a change needs a migration that deletes the ladders."""
    cases: Callable[[Sequence[Step], Collection[int]], list[Case]]
    """Given the numbers of the events that the server made at random."""
    verdicts: Callable[[Sequence[Step], Mapping[str, Any]], dict[int, Verdict]] | None
    """From a review, by the number of each case's event. None if a case is no choice."""

    filters: Mapping[str, str]
    """What each means, by its name."""
    case_filters: Mapping[str, str]
    """Likewise, those that narrow only a list of cases."""
    ask: Callable[[Filters], Question]
    answer_serializer: type[Serializer[Any]]
    describe: Callable[[Case], str]
    """What follows the player's name."""
    filters_at: Callable[[Sequence[Step], int, int], Filters]
    """The question that is about a seat's position at event ``n``."""
    invitation: str
    """That question, as a review puts it."""


class Use(NamedTuple):
    """How one player has done with a card."""

    values: Sample
    """What each case that can be judged gained on strong play, as a share of a win."""
    cases: int
    filters: Filters


class Moment(NamedTuple):
    swing: float
    """What it added to the seat's chance to win."""
    n: int
    seat: int


@dataclass(frozen=True, kw_only=True)
class CardGuide:
    """A card is named as the rows of the game's figures name it."""

    cards: Sequence[Any]
    names: Mapping[Any, str]
    suit: str
    spread_reading: str
    """What the figure under each face is."""
    figures: Callable[[Any, Tallied], list[Figure]]
    """Each has a ``lesson``, and its rows have ``filters`` for the cases of each count."""
    questions: Callable[[Any], Mapping[str, Filters]]
    """What the explorer can be asked of the card."""
    use: Callable[[Any, Tallied], Use]
    use_reading: str
    moments: Callable[[Sequence[Step], Sequence[Sequence[float]]], Iterable[tuple[Any, Moment]]]
    """Given the chances after each event, every moment at which a card had a part."""


def chosen(query: Filters, name: str, among: Iterable[object]) -> str:
    """One filter's value, or "" if it is not given."""
    values = {str(each).casefold(): str(each) for each in among}
    if (given := query.get(name, "")) and given.casefold() not in values:
        raise Malformed(f"“{name}” must be {either(values.values())}.")
    return values.get(given.casefold(), "")


def one_of(name: str, labels: Mapping[str, str], current: str) -> list[Choice]:
    return [Choice(label, {name: value}, value == current) for value, label in labels.items()]
