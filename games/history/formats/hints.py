"""What a file's owner says of it, for where the file itself does not."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from games.errors import Malformed
from games.history.formats.results.dates import Dates
from games.history.formats.results.plays import game_named
from games.history.formats.results.spreadsheets.roles import IGNORE, role_named, roles_in_words
from games.rules.record import YEARS
from games.rules.registry import all_games
from games.rules.words import either


class Similar(StrEnum):
    """What to do with a copy that may be a mended form of a stored result."""

    REPLACE = "replace"
    ADD = "add"
    SKIP = "skip"


class Hints(NamedTuple):
    game: str = ""
    dates: str = ""
    day: str = ""
    year: int | None = None
    numbers: str = ""
    new_players: bool = False
    columns: Mapping[str, str] = {}
    """Roles, by heading."""
    spellings: Mapping[str, str] = {}
    """Games, by what the file calls them."""
    aliases: Mapping[str, str] = {}
    """The club's players, by what the file calls them."""
    similar: str = ""
    answers: Mapping[str, str] = {}
    """As ``similar``, for single results."""


def check_hints(hints: Hints) -> None:
    if hints.day:
        Dates([], "").read(hints.day)
    if hints.year is not None and hints.year not in YEARS:
        raise Malformed("Write the year in full, such as 2026.")
    for game in {hints.game, *hints.spellings.values()} - {""}:
        if not game_named(game) and (game == hints.game or game != str(IGNORE)):
            raise Malformed(f"The game must be {either(game.key for game in all_games())}.")
    for role in hints.columns.values():
        if role_named(role) is None:
            raise Malformed(f"“{role[:40]}” is not a role. They are: {roles_in_words()}.")
