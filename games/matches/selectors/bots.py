"""How far a player has got against the bots."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db.models import Count

from games.models import Player, Seat
from games.rules.bots import BOTS
from games.rules.protocol import Game
from games.rules.registry import all_games


class BotRecord(NamedTuple):
    game: Game[Any]
    wins: dict[str, int]
    """By bot, the weakest first: the matches that they won alone, with it at the table."""

    @property
    def next_bot(self) -> str:
        """The one above the strongest that they have beaten, if there is one."""
        beaten = [level for level, bot in enumerate(BOTS, start=1) if self.wins[bot]]
        return BOTS[min(max(beaten, default=0), len(BOTS) - 1)]


def bot_records(player: Player) -> dict[str, BotRecord]:
    """By game."""
    won = Seat.objects.filter(player=player, has_beaten_bots=True, match__void_reason="")
    by_rival = won.values_list("match__game", "match__seats__bot").order_by()
    wins: dict[str, Counter[str]] = defaultdict(Counter)
    for game, bot, count in by_rival.annotate(Count("match", distinct=True)):
        wins[game][bot] = count
    return {g.key: BotRecord(g, {bot: wins[g.key][bot] for bot in BOTS}) for g in all_games()}
