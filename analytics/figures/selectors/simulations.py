"""Which simulation of strong play a request is about."""

from collections.abc import Mapping
from typing import Any

from analytics.scopes.selectors import table_size_in
from analytics.shared.registry import analytics_of
from analytics.shared.strong_play import Simulation
from games.errors import Code, Refusal
from games.rules.protocol import Game

USUAL_TABLE = 4


def usual_table(game: Game[Any], seats: Mapping[int, int]) -> int:
    """The size of the most matches, given the number of seats at each."""
    return max(game.seats, key=lambda n: (seats.get(n, 0) / n, -abs(n - USUAL_TABLE)))


def get_simulation(game: Game[Any], players: object, query: Mapping[str, Any]) -> Simulation:
    """``query`` may name readings of the rules, as a match's options do."""
    if not (strong_play := analytics_of(game.key).strong_play):
        raise Refusal(Code.NOT_FOUND, f"{game.title} has no simulation of strong play.")
    options = {o.name: o.parse(query.get(o.name) or o.default) for o in game.readings}
    return strong_play.simulation(table_size_in(game, players) or usual_table(game, {}), options)
