"""How a game is shown: its scenes, its sentences, and what lies at each seat."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from games.rules.position import PRESENCE_AFTER
from games.rules.protocol import Event, Game, Move
from games.rules.words import listed

View = Mapping[str, Any]
Look = Callable[[], View]
"""Gives an onlooker's view after an event. Most events need none, so it is made on demand."""
Marks = Mapping[str, Any]
"""What a board draws besides its position, such as the last trick."""

_PRESENCE = {
    "away": ("Away", "{who} missed three deadlines, so the server plays that seat."),
    "back": ("Back", "{who} came back."),
    "resign": ("Resigned", "{who} resigned."),
}


class Scene(NamedTuple):
    """One picture of the board, and what is said of it."""

    kind: str
    text: str
    seconds: float
    """How long it is shown when a match plays out."""
    marks: Marks
    seat: int | None = None
    """The seat that it is about."""
    title: str = ""
    """Set if it begins a moment, such as a turn or a trick."""
    rule: str = ""
    """What a newcomer is told, the first time."""
    is_before: bool = False
    """Whether it shows the position before its event."""
    is_preview: bool = False
    """Whether it looks ahead to the next moment, and so cannot stand for its own."""
    sheet: Any = None
    """A score sheet, which stays until it is dismissed."""
    sound: str = ""
    """One that sounds.js can make."""


class Sketch(NamedTuple):
    """A position at the size of a thumbnail."""

    rows: list[tuple[int, int]]
    """By seat: how many cards lie face up, and how many face down."""
    centre: str = ""
    """The face of a card that is being played for."""


class Presenter(ABC):
    """Turns a match's events, in order, into scenes.

    Scenes are made from what an onlooker may see, so no reason in one can betray a card.
    A shallow copy must be able to go on by itself, so replace what you keep, and change none of it.
    """

    def __init__(self, game: Game[Any], names: Sequence[str], you: int | None) -> None:
        self.game, self.names, self.you = game, names, you
        self.marks: Marks = {}
        """Those that last, after the events so far."""

    def scenes(self, event: Event, look: Look) -> Iterable[Scene]:
        if event["type"] not in PRESENCE_AFTER:
            return self.game_scenes(event, look)
        title, sentence = _PRESENCE[event["type"]]
        text = sentence.format(who=self.subject(event["seat"]))
        return [Scene("presence", text, 2, self.marks, event["seat"], title)]

    @abstractmethod
    def game_scenes(self, event: Event, look: Look) -> Iterator[Scene]:
        """Those of a deal or a move, which may be none."""

    def mention(self, event: Event) -> str:
        """Words an event that has no scene. It is given the event as its reader may see it."""
        return f"{self.subject(event['seat'])} moved."

    @staticmethod
    @abstractmethod
    def name_move(move: Move) -> str:
        """A few words, for a button. No two that are legal at once have the same."""

    @staticmethod
    @abstractmethod
    def sketch(view: View) -> Sketch:
        """From an onlooker's view, for a list of matches."""

    @abstractmethod
    def describe(self, view: View) -> Iterable[str]:
        """The table in a few lines, from the reader's own view, for someone who cannot see it."""

    @abstractmethod
    def summarise(self, scenes: Sequence[Scene], before: View, after: View) -> str:
        """Tells in a few words what more scenes did than anyone would sit through."""

    @abstractmethod
    def lay_out(self, seat: int, view: View, own: View | None, marks: Marks) -> Mapping[str, Any]:
        """Says what lies at one seat. ``own`` is that seat's view, if the reader may see it."""

    def subject(self, seat: int) -> str:
        """Names a seat at the start of a sentence."""
        return "You" if seat == self.you else self.names[seat]

    def name(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def subjects(self, seats: Iterable[int]) -> str:
        first, *rest = self.you_first(seats)
        return listed([self.subject(first), *map(self.name, rest)])

    def you_first(self, seats: Iterable[int]) -> list[int]:
        """Puts seats in the order in which the board has them."""
        return sorted(seats, key=lambda seat: (seat - (self.you or 0)) % len(self.names))
