"""What a page draws of a match: one position, and the story that led to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.matches.selectors.seat_views import SeatView
from games.models import EventSource, Match
from games.rules.position import PRESENCE_AFTER, Position, narrate
from games.rules.protocol import Event

MAX_STORY = 80
LEAST_STORY = 4
_IN_EVERY_MOVE = {"n", "type", "seat", "at", "source"}


@dataclass(frozen=True)
class BoardSeat:
    """One seat on a board."""

    number: int
    name: str
    presence: str
    is_awaited: bool
    is_on_vacation: bool
    own: Mapping[str, Any] | None
    """The seat's own view, if the reader may see it."""


@dataclass(frozen=True)
class Board:
    state: Mapping[str, Any]
    others: list[BoardSeat]
    """In the order of play, from the reader's left."""
    near: BoardSeat | None
    """The reader's, which is drawn nearest to them."""
    face_down: list[Any]


@dataclass(frozen=True)
class StoryLine:
    n: int
    text: str
    bare_type: str
    """The event's type, if the reader was shown no more of it than that."""
    is_new: bool = False


def build_board(
    match: Match, position: Position, seat: int | None, *, face_up: bool = False
) -> Board:
    game, state = position.game, position.state
    places = [
        BoardSeat(
            number,
            str(each),
            position.presence[number],
            number in position.waiting,
            not match.is_over and each.player is not None and each.player.is_on_vacation,
            game.view(state, number) if face_up or number == seat else None,
        )
        for number, each in enumerate(match.seat_list)
    ]
    others = places if seat is None else [*places[seat + 1 :], *places[:seat]]
    near = None if seat is None else places[seat]
    return Board(game.view(state, seat), others, near, game.face_down(state) if face_up else [])


def build_story(view: SeatView, events: Iterable[Event]) -> list[StoryLine]:
    names = [str(seat) for seat in view.seats]
    return [StoryLine(each["n"], _narrate(view, each, names), _bare_type(each)) for each in events]


def recent_story(view: SeatView, seen: int) -> list[StoryLine]:
    """What followed the event that was last seen, or the reader's own last move if that is later.

    A few older lines come first, where there is little that is new.
    """
    events = view.events(after=view.match.last_event - MAX_STORY)
    own = (
        e["n"] for e in events if e.get("seat") == view.seat and e["source"] == EventSource.PLAYER
    )
    seen = max(seen, max(own, default=0) - 1)
    first = min(seen + 1, view.match.last_event + 1 - LEAST_STORY)
    lines = build_story(view, (e for e in events if e["n"] >= first))
    return [replace(line, is_new=line.n > seen) for line in lines]


def _bare_type(event: Event) -> str:
    return event["type"] if event.keys() <= _IN_EVERY_MOVE else ""


def _narrate(view: SeatView, event: Event, names: Sequence[str]) -> str:
    sentences = narrate(view.match.rules, event, names)
    if event["source"] == EventSource.TIMEOUT and event["type"] not in PRESENCE_AFTER:
        return f"The server moved for {names[event['seat']]}. {sentences}"
    return sentences
