"""Players that the server provides. A bot is given one seat's view and moves, and nothing else."""

from games.bots import gazump
from games.bots.jazzy_gops import medium, strong
from games.names import BOT_NAMES
from games.rules.simulation import Strategy, at_random

RANDOM, MEDIUM, STRONG = BOTS = BOT_NAMES

_STRATEGIES: dict[tuple[str, str], Strategy] = {
    (MEDIUM, "gazump"): gazump.always_play,
    (STRONG, "gazump"): gazump.choose,
    (MEDIUM, "jazzy_gops"): medium.choose,
    (STRONG, "jazzy_gops"): strong.choose,
}


def strategy_of(bot: str, game: str) -> Strategy:
    return _STRATEGIES.get((bot, game), at_random)
