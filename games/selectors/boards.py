"""What a page draws of a match: one position, and the story that led to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.models import Match
from games.rules.position import Position, narrate
from games.rules.protocol import Event
from games.selectors.seat_views import SeatView


@dataclass(frozen=True)
class Place:
    """One seat on a board. Its hand is None where it is hidden."""

    number: int
    name: str
    presence: str
    is_awaited: bool
    hand: list[Any] | None


@dataclass(frozen=True)
class Board:
    state: Mapping[str, Any]
    places: list[Place]


def board(match: Match, position: Position, seat: int | None, *, face_up: bool = False) -> Board:
    names = {each.number: str(each) for each in match.seats.all()}
    hands = position.game.hands(position.state)
    places = [
        Place(
            number,
            names[number],
            position.presence[number],
            number in position.waiting,
            hand if face_up or number == seat else None,
        )
        for number, hand in enumerate(hands)
    ]
    return Board(position.game.view(position.state, seat), places)


def story(view: SeatView, events: Sequence[Event]) -> list[tuple[int, str]]:
    names = [str(seat) for seat in view.seats]
    return [(event["n"], narrate(view.match.rules, event, names)) for event in events]
