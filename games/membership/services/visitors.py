"""A first game with no account, which is kept if its visitor signs up or logs in."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.services import issue_token
from games.errors import Code, Refusal
from games.lib import rate_limits
from games.lib.failures import log_and_continue
from games.matches.selectors.lookups import locked_matches
from games.matches.services.bot_games import play_a_bot
from games.models import Match, Player
from games.rules.registry import get_game
from games.web.authentication import find_visitor
from games.web.visitors import COOKIE

NAME = "Visitor"
KEPT_FOR = timedelta(days=7)


class FirstGame(NamedTuple):
    visitor: Player
    token: str
    match: Match


def start_first_game(address: str, game: object, token: str = "") -> FirstGame:
    """With the token of a visitor, it is one more game of theirs."""
    if settings.INVITE_ONLY:
        raise Refusal(Code.INVITE_NEEDED, "Playing here takes an invite: ask a club's organiser.")
    key = get_game(game).key
    rate_limits.FIRST_GAMES.count(address)
    with transaction.atomic():
        if (visitor := find_visitor(token)) is None:
            visitor = Player.objects.create(
                username=NAME, password=make_password(None), forget_at=timezone.now() + KEPT_FOR
            )
            token = issue_token(visitor)
        return FirstGame(visitor, token, play_a_bot(visitor, key))


def keep_first_games(player: Player, token: str) -> None:
    """Makes that visitor's matches the player's. An unknown token has none."""
    if visitor := find_visitor(token):
        _end_visit(visitor.pk, heir=player)


def keep_first_games_at_login(request: HttpRequest, user: Player, **signal: object) -> None:
    keep_first_games(user, request.COOKIES.get(COOKIE, ""))


def forget_visitors() -> None:
    for pk in Player.objects.filter(forget_at__lte=timezone.now()).values_list("pk", flat=True):
        with log_and_continue(f"Forgetting visitor {pk}"):
            _end_visit(pk, heir=None)


@transaction.atomic
def _end_visit(pk: int, heir: Player | None) -> None:
    if visitor := Player.objects.select_for_update(no_key=True).filter(pk=pk).first():
        locked = [each.pk for each in locked_matches().filter(seats__player=visitor)]
        matches = Match.objects.filter(pk__in=locked)
        if heir:
            matches.update(creator=heir)
            visitor.seats.update(player=heir)
        else:
            matches.delete()
        visitor.delete()
