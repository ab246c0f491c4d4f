"""Players that the server provides. A bot is given one seat's view and moves, and nothing else."""

from games.bots import gazump, jazzy_gops
from games.rules.simulation import Strategy, at_random

RANDOM, STRONG = BOTS = ("bot:random", "bot:strong")

_STRONG: dict[str, Strategy] = {"gazump": gazump.choose, "jazzy_gops": jazzy_gops.choose}


def strategy_of(bot: str, game: str) -> Strategy:
    return _STRONG.get(game, at_random) if bot == STRONG else at_random
