"""Players that the server provides. A bot is given one seat's view and moves, and nothing else."""

from games.names import BOT_NAMES
from games.rules.protocol import Strategy, at_random
from games.rules.registry import get_package

RANDOM, MEDIUM, STRONG = BOTS = BOT_NAMES


def strategy_of(bot: str, game: str) -> Strategy:
    package = get_package(game)
    return {RANDOM: at_random, MEDIUM: package.medium_bot, STRONG: package.strong_bot}[bot]
