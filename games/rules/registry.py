"""The games on offer, and every version of their rules that a stored match may name."""

from typing import Any

from games.errors import Malformed
from games.gazump import GAZUMP
from games.jazzy_gops import JAZZY_GOPS
from games.rules.package import Duplicate, GamePackage
from games.rules.protocol import Format, Game, Option
from games.rules.words import either

PACKAGES = {package.key: package for package in (GAZUMP, JAZZY_GOPS)}


def get_package(key: object) -> GamePackage:
    if not isinstance(key, str) or key not in PACKAGES:
        raise Malformed(f"The game must be {either(PACKAGES)}.")
    return PACKAGES[key]


def get_game(key: object, version: int | None = None) -> Game[Any]:
    """A game under the given version of its rules, or else the newest."""
    versions = get_package(key).versions
    for game in versions[::-1]:
        if version in (None, game.version):
            return game
    raise Malformed(f"The rules version must be {either(game.version for game in versions)}.")


def all_games() -> list[Game[Any]]:
    return [get_game(key) for key in PACKAGES]


def daily_game() -> Game[Any]:
    return next(get_game(key) for key, package in PACKAGES.items() if package.duplicate)


def duplicate_of(key: str) -> Duplicate:
    duplicate = get_package(key).duplicate
    assert duplicate is not None
    return duplicate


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
