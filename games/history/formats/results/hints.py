"""What a file's owner says of it, for where the file itself does not."""

from collections.abc import Mapping
from typing import NamedTuple

from games.errors import Malformed
from games.history.formats.results.plays import game_named
from games.history.formats.results.roles import role_named, roles_in_words
from games.rules.registry import all_games
from games.rules.words import either


class Hints(NamedTuple):
    game: str = ""
    dates: str = ""
    columns: Mapping[str, str] = {}
    """Roles, by heading."""


def check_hints(hints: Hints) -> None:
    if hints.game and not game_named(hints.game):
        raise Malformed(f"The game must be {either(game.key for game in all_games())}.")
    for role in hints.columns.values():
        if role_named(role) is None:
            raise Malformed(f"“{role[:40]}” is not a role. They are: {roles_in_words()}.")
