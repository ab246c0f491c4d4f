"""The demo's players."""

from collections.abc import Iterable
from itertools import cycle

from games.rules.protocol import Strategy
from games.rules.registry import get_package
from games.site.selectors import DEMO_PLAYERS


def seated(game: str, names: Iterable[str]) -> dict[str, Strategy]:
    habits = dict(zip(DEMO_PLAYERS, cycle(get_package(game).demo_players)))
    return {name: habits[name] for name in names}
