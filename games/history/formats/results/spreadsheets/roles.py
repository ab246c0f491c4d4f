"""The roles that a sheet's columns can have."""

from enum import Enum
from typing import NamedTuple

from games.history.formats.results.plays import letters
from games.rules.registry import most_seats


class RoleKind(Enum):
    """Each is its name in a command or the API, and its label on a page."""

    IGNORE = "ignore", "Not read"
    DATE = "date", "The date"
    GAME = "game", "The game"
    PLAYERS = "players", "Everyone who played"
    WINNER = "winner", "Who won"
    OTHERS = "others", "The other players"
    LAST = "last", "Who came last"
    PERSON = "person", "A player, named in the heading"
    SCORE = "score", "A player’s score"
    PLACE = "place", "A player’s place"
    WON = "won", "Whether a player won"
    PLAYED = "played", "Whether a player took part"
    PLAYER = "player", "The row’s one player"
    PLAY = "play", "Which rows are one play"
    ID = "id", "The Cardclub id"
    NTH = "place {n}", "Who took place {n}"
    SEAT = "seat {n}", "Who had seat {n}"
    SEAT_SCORE = "score of seat {n}", "The score of seat {n}"
    SEAT_PLACE = "place of seat {n}", "The place of seat {n}"

    def __init__(self, spelling: str, label: str) -> None:
        self.spelling, self.label = spelling, label


NAMES = (
    RoleKind.SEAT,
    RoleKind.PLAYERS,
    RoleKind.WINNER,
    RoleKind.NTH,
    RoleKind.LAST,
    RoleKind.OTHERS,
)
"""Their cells can hold several names."""
OUTCOMES = (RoleKind.SCORE, RoleKind.PLACE, RoleKind.WON, RoleKind.PLAYED)
"""These are of the row's one player, or in a sheet with none, of whom their heading names."""


class Role(NamedTuple):
    kind: RoleKind
    n: int = 0

    def __str__(self) -> str:
        return self.kind.spelling.format(n=self.n)

    @property
    def label(self) -> str:
        return self.kind.label.format(n=self.n)


IGNORE = Role(RoleKind.IGNORE)


def all_roles() -> list[Role]:
    seats = range(1, most_seats() + 1)
    return [Role(kind, n) for kind in RoleKind for n in (seats if "{n}" in kind.label else [0])]


def role_named(name: str) -> Role | None:
    return next((role for role in all_roles() if letters(name) == letters(str(role))), None)


def roles_in_words() -> str:
    return ", ".join(kind.spelling.format(n="N") for kind in RoleKind)
