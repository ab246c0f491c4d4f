"""Which simulation of strong play a request is about."""

from collections.abc import Mapping
from typing import Any

from analytics.shared.registry import analytics_of
from analytics.shared.strong_play import Simulation
from games.errors import Code, Malformed, Refusal
from games.rules.protocol import Game

USUAL_TABLE = 4


def get_simulation(game: Game[Any], players: object, query: Mapping[str, Any]) -> Simulation:
    """``query`` may name readings of the rules, as a match's options do."""
    if not (strong_play := analytics_of(game.key).strong_play):
        raise Refusal(Code.NOT_FOUND, f"{game.title} has no simulation of strong play.")
    if players is None:
        players = min(game.seats, key=lambda size: abs(size - USUAL_TABLE))
    if str(players) not in map(str, game.seats):
        raise Malformed(f"{game.title} takes {game.seats_in_words}.")
    options = {o.name: o.parse(query.get(o.name) or o.default) for o in game.readings}
    return strong_play.simulation(int(str(players)), options)
