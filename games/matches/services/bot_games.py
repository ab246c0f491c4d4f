"""The quick game against bots that one tap starts."""

from django.db import transaction

from games.accounts.selectors import lock_player
from games.errors import Code, Refusal
from games.matches.selectors.bots import bot_records
from games.matches.selectors.match_lists import untouched_bot_match
from games.matches.services.seating import MatchRequest, create_match
from games.models import Match, Player
from games.rules.bots import BOTS
from games.rules.registry import get_game
from games.rules.words import either


@transaction.atomic
def play_a_bot(player: Player, game: object, bot: str = "") -> Match:
    """The game's quickest format, with the fewest bots. A double tap makes one match."""
    rules = get_game(game)
    if (bot := bot or bot_records(player)[rules.key].next_bot) not in BOTS:
        raise Refusal(Code.BAD_SEATING, f"A bot is {either(BOTS)}.")
    lock_player(player)
    asked = MatchRequest(
        rules.key,
        [player.username, *[bot] * (rules.seats[0] - 1)],
        options=rules.formats[0].options if rules.formats else {},
    )
    return untouched_bot_match(player, rules.key, bot) or create_match(player, asked)
