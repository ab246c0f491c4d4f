"""Finds players and their tokens, and says what their profiles allow."""

from datetime import datetime, timedelta

from django.contrib.auth.tokens import default_token_generator
from django.db.models import Case, Q, QuerySet, When

from games.errors import Code, Refusal
from games.models import Player, Token
from games.names import name_key
from games.rules.protocol import Orders
from games.rules.registry import standing_orders

VACATION_A_YEAR = timedelta(days=30)
# What is left is rounded to the nearest day, so that a vacation which is soon ended costs none.
VACATION_GRACE = timedelta(hours=12)
MAX_ACCOUNTS_PER_EMAIL = 5


def get_account(name: str, refused_as: Code = Code.MALFORMED) -> Player:
    player = Player.objects.accounts_named(name).filter(is_active=True).first()
    if player is None:
        raise Refusal(refused_as, f"No player is called {name}.")
    return player


def lock_player(player: Player) -> Player:
    """Their requests take turns until the transaction ends. Returns them as they now are."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


def accounts_known_as(name_or_email: str) -> QuerySet[Player]:
    """The one with that name first, and then those with that address, confirmed ones first."""
    is_named = Q(name_key=name_key(name_or_email))
    has_address = Q(email__iexact=name_or_email.strip()) if "@" in name_or_email else Q(pk=0)
    found = Player.objects.filter(is_named | has_address, guest_of=None, is_active=True)
    return found.order_by(Case(When(is_named, then=0), default=1), "-email_confirmed", "pk")


def with_default_orders(orders: Orders) -> Orders:
    return {order.name: order.default for order in standing_orders()} | orders


def vacation_left(player: Player, now: datetime) -> timedelta:
    used = player.vacation_used if player.vacation_year == now.year else timedelta()
    return VACATION_A_YEAR - used


def whole_vacation_days_left(player: Player, now: datetime) -> int:
    return max((vacation_left(player, now) + VACATION_GRACE).days, 0)


def tokens_of(player: Player) -> QuerySet[Token]:
    return player.tokens.order_by("-id")


def get_token(player: Player, public_id: str) -> Token:
    token = player.tokens.filter(public_id=public_id).first()
    if token is None:
        raise Refusal(Code.NOT_FOUND, "You have no such token.")
    return token


def require_operator(player: Player) -> None:
    if not player.is_superuser:
        raise Refusal(Code.NOT_ALLOWED, "Only the server's operator can do that.")


def get_player_to_reset(public_id: str, token: str) -> Player:
    players = Player.objects.filter(public_id=public_id, is_active=True)
    if not (player := players.first()) or not default_token_generator.check_token(player, token):
        raise Refusal(Code.NOT_FOUND, "This link has been used, or is too old: ask for another.")
    return player
