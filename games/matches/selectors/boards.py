"""A position as a page draws it, for one reader."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.matches.selectors.story import Frame, Story
from games.models import Player
from games.rules.position import Position
from games.rules.presenter import Marks, Scene

# Where the seats go round a wide board, by compass point, from the reader's and on to their left.
RINGS = (
    "s n",
    "s nw ne",
    "s w n e",
    "s w nw ne e",
    "s w nw n ne e",
    "s sw w nw ne e se",
    "s sw w nw n ne e se",
)


@dataclass(frozen=True)
class BoardSeat:
    number: int
    name: str
    player: Player | None
    bot: str
    point: str
    presence: str
    is_you: bool
    is_lit: bool
    """Whether the scene is about it, or else whether the match is waiting for it."""
    is_on_vacation: bool
    layout: Mapping[str, Any]
    """What lies there, as the game's presenter gives it."""

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Board:
    state: Mapping[str, Any]
    marks: Marks
    scene: Scene | None
    """None for the match as it stands."""
    seats: list[BoardSeat]
    """In the order of play, from the reader's."""
    face_down: list[Any]
    is_final: bool
    """Whether nothing follows it."""


def build_board(
    story: Story, at: Position | Frame, seat: int | None, *, face_up: bool = False
) -> Board:
    """Draws the present position or a frame from ``seat``, with the cards that it may see."""
    position, scene = (at.position, at.scene) if isinstance(at, Frame) else (at, None)
    match, presenter, game = story.match, story.presenter, position.game
    view, marks = game.view(position.state, seat), scene.marks if scene else presenter.marks
    lit = (scene.seat,) if scene else () if match.is_over else position.waiting
    count, seats = len(match.seat_list), []
    for offset, point in enumerate(RINGS[count - 2].split()):
        number = ((seat or 0) + offset) % count
        own = game.view(position.state, number) if face_up or number == seat else None
        seats.append(
            BoardSeat(
                number=number,
                name=presenter.names[number],
                player=match.seat_list[number].player,
                bot=match.seat_list[number].bot,
                point=point,
                presence=position.presence[number],
                is_you=number == presenter.you,
                is_lit=number in lit,
                is_on_vacation=match.seat_list[number].is_on_vacation,
                layout=presenter.lay_out(number, view, own, marks),
            )
        )
    face_down = game.face_down(position.state) if face_up else []
    return Board(view, marks, scene, seats, face_down, match.is_over and scene is None)
