"""The games on offer, and every version of their rules that a stored match may name."""

from typing import Any

from games.errors import Malformed
from games.rules.gazump.game import Gazump
from games.rules.jazzy_gops.game import JazzyGops
from games.rules.protocol import Format, Game, Option
from games.rules.words import either

_versions: dict[str, dict[int, Game[Any]]] = {}


def register(game: Game[Any]) -> None:
    _versions.setdefault(game.key, {})[game.version] = game


def get_game(key: object, version: int | None = None) -> Game[Any]:
    """A game under the given version of its rules, or else the newest."""
    if not isinstance(key, str) or key not in _versions:
        raise Malformed(f"The game must be {either(_versions)}.")
    versions = _versions[key]
    if version is None:
        return versions[max(versions)]
    if version not in versions:
        raise Malformed(f"The rules version must be {either(versions)}.")
    return versions[version]


def all_games() -> list[Game[Any]]:
    return [get_game(key) for key in _versions]


def most_seats() -> int:
    return max(game.seats[-1] for game in all_games())


def standing_orders() -> list[Option]:
    return [order for game in all_games() for order in game.standing_orders]


def formats() -> dict[str, tuple[Game[Any], Format]]:
    """Every way to play that the pages offer, by a key for forms."""
    return {
        f"{game.key}.{number}": (game, each)
        for game in all_games()
        for number, each in enumerate(game.formats)
    }


def game_choices() -> list[tuple[str, str]]:
    return [(game.key, game.title) for game in all_games()]


register(Gazump())
register(JazzyGops())
