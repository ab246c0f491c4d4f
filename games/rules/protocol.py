"""What a game must provide. Nothing outside a game's own package asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from games.errors import Malformed
from games.rules.words import either

Event = dict[str, Any]
"""One entry of a record, such as ``{"type": "roll", "seat": 0, "dice": [2, 6]}``."""

Move = dict[str, Any]
"""What a player chooses: an event without its seat, and without what chance adds."""

Options = dict[str, int | str]

Orders = dict[str, Any]
"""A player's standing orders, by which the server moves for them."""

Strategy = Callable[[Mapping[str, Any], Sequence[Move], Random], Move]
"""Picks one of the legal moves, given only a seat's view."""

S = TypeVar("S")


@dataclass(frozen=True)
class Option:
    """A setting of a match, or a standing order."""

    name: str
    default: int | str
    values: range | tuple[str, ...] | tuple[bool, ...]
    meaning: str
    title: str = ""
    """What a form calls it."""
    labels: tuple[str, ...] = ()
    """What a form calls each of its values."""
    phrases: tuple[tuple[int | str, str], ...] = ()
    """For any value that its title and label would not explain."""

    def in_words(self, value: Any) -> str:
        plain = f"{self.title or self.name}: {self.label_of(value).lower()}"
        return dict(self.phrases).get(value, plain)

    def label_of(self, value: Any) -> str:
        return dict(zip(self.values, self.labels, strict=False)).get(value, str(value))

    def parse(self, value: Any) -> Any:
        if isinstance(self.values, range):
            if type(value) is int and value in self.values:
                return value
            allowed = f"a whole number from {self.values[0]} to {self.values[-1]}"
        else:
            if type(value) is type(self.default) and value in self.values:
                return value
            allowed = either(self.values).lower()
        raise Malformed(f"“{self.name}” must be {allowed}.")


@dataclass(frozen=True)
class Format:
    """A way to play a game that the new-match form offers, and how long it should take."""

    label: str
    options: Options
    live: str
    over_days: str


@dataclass(frozen=True)
class Shapes:
    """The TypedDicts of what a game sends and takes, from which the API's schema is built."""

    view: type
    moves: tuple[type, ...]
    events: tuple[type, ...]
    match_orders: type | None = None


class Game(ABC, Generic[S]):
    """One version of one game's rules.

    A state is a NamedTuple of tuples, strings, numbers and None, so it cannot change and can be
    stored as JSON. Leaving a match is the same in every game, and belongs to ``Position``.
    """

    key: str
    version: int = 1
    title: str
    aim: str = ""
    """What a player is trying to do, in a line that fits a phone."""
    seats: range
    options: tuple[Option, ...] = ()
    standing_orders: tuple[Option, ...] = ()
    """The orders that mean the same in any match, so that a profile can hold defaults."""
    orders_for_slow_play: Mapping[str, bool] = {}
    """Proposed to each player of a match that is played over days."""
    slow_play_defaults: Mapping[str, str] = {}
    """Where people play each other over days, these replace the standing orders' defaults."""
    formats: tuple[Format, ...] = ()
    """The quickest comes first."""
    low_score_wins: bool = False
    score_name: str = "score"
    usual_scores: range | None = None
    """A results file's column of numbers that lie outside this may not be a player's."""
    never_forced: frozenset[str] = frozenset()
    """Types of move that wait for their player even when nothing else is legal."""
    state_type: type[S]
    shapes: Shapes

    def parse_options(self, given: object) -> Options:
        """Check the given options, and fill in the defaults."""
        if not isinstance(given, dict):
            raise Malformed("The options must be an object.")
        known = [option.name for option in self.options]
        if given.keys() - known:
            offered = f"only these options: {', '.join(known)}" if known else "no options"
            raise Malformed(f"{self.title} has {offered}.")
        return {o.name: o.parse(given.get(o.name, o.default)) for o in self.options}

    @property
    def readings(self) -> list[Option]:
        """The options that choose between readings of the rules."""
        return [option for option in self.options if isinstance(option.default, str)]

    @property
    def seats_in_words(self) -> str:
        fewest, most = self.seats[0], self.seats[-1]
        return f"exactly {most} players" if fewest == most else f"{fewest} to {most} players"

    @abstractmethod
    def parse_move(self, raw: Mapping[str, Any]) -> Move:
        """The one spelling of the move in ``raw``, without other keys. Raises ``Malformed``."""

    @abstractmethod
    def parse_event(self, raw: Mapping[str, Any], seats: int) -> Event:
        """As ``parse_move``, for an event with its seat and its chance outcomes."""

    @abstractmethod
    def start(self, seats: int, options: Options) -> S: ...

    @abstractmethod
    def waiting(self, state: S) -> tuple[int, ...]:
        """The seats that may move: none when a deal is due or the game is over."""

    @abstractmethod
    def legal(self, state: S, seat: int) -> list[Move]:
        """The moves of a seat that is awaited."""

    def count_legal(self, state: S, seat: int) -> int:
        """A game with many moves can count them without making each."""
        return len(self.legal(state, seat))

    @abstractmethod
    def draw(self, state: S, rng: Random) -> Event:
        """The chance event that is due when nobody is awaited."""

    def perform(self, move: Move, seat: int, rng: Random) -> Event:
        """The event that a move becomes. A game with dice throws them here."""
        return {"type": move["type"], "seat": seat, **move}

    @abstractmethod
    def apply(self, state: S, event: Event) -> S:
        """The state after a parsed event. Raises ``Illegal``, naming only what its seat may see."""

    @abstractmethod
    def is_over(self, state: S) -> bool: ...

    @abstractmethod
    def scores(self, state: S) -> list[int]: ...

    @abstractmethod
    def hands(self, state: S) -> list[list[Any]]:
        """Every hand, face up: for records and finished matches only."""

    def face_down(self, state: S) -> list[Any]:
        """The cards that are still to be turned up, in order: for finished matches only."""
        return []

    @abstractmethod
    def view(self, state: S, seat: int | None) -> Mapping[str, Any]:
        """What a seat, or an onlooker, may see. It is built field by field, never stripped."""

    @abstractmethod
    def redact(self, event: Event, seat: int | None) -> Event:
        """What a seat, or an onlooker, may see of an event while the match runs."""

    def uncovered(self, before: S, event: Event, after: S) -> Event:
        """What an event turns face up for everyone, as keys to show beside its own."""
        return {}

    def is_choice_secret(self, state: S) -> bool:
        """Whether others must not learn if the awaited seat has a choice, even by its pause."""
        return False

    def parse_match_orders(self, raw: Mapping[str, Any], state: S) -> Orders:
        """Those of the given orders that make sense in one match only."""
        return {}

    def follow_orders(
        self, view: Mapping[str, Any], moves: list[Move], orders: Orders
    ) -> Move | None:
        """The move that a seat's orders make, or None if its player must be asked."""
        return None


def at_random(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    return rng.choice(moves)


def parse_seat(raw: Mapping[str, Any], seats: int) -> int:
    seat = raw.get("seat")
    # `type is`, because True and 1.0 both equal 1.
    if type(seat) is not int or not 0 <= seat < seats:
        raise Malformed(f"The seat must be a whole number from 0 to {seats - 1}.")
    return seat
