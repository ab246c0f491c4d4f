"""Signing up, profiles and tokens."""

import secrets

from django.db import IntegrityError, transaction

from games.errors import Code, Refusal
from games.models import Player, Token
from games.names import clean_name
from games.services import channels, orders, passwords


def register(username: str, password: str, email: str = "") -> Player:
    player = Player(username=clean_name(username), email=email)
    passwords.assign(player, password)
    try:
        with transaction.atomic():
            player.save()
            channels.follow_email_address(player)
    except IntegrityError:
        raise Refusal(Code.NAME_TAKEN, f"The name {player} is taken: choose another.") from None
    return player


@transaction.atomic
def update_profile(player: Player, email: str | None = None, default_orders: object = None) -> None:
    changed = []
    if default_orders is not None:
        player.default_orders |= orders.parse_defaults(default_orders)
        changed.append("default_orders")
    if email is not None:
        player.email = email
        channels.follow_email_address(player)
        changed.append("email")
    player.save(update_fields=changed)


def issue_token(player: Player, name: str = "", read_only: bool = False) -> str:
    """A new token's secret, which cannot be read back later."""
    secret = secrets.token_urlsafe(32)
    player.tokens.create(digest=Token.digest_of(secret), name=name, read_only=read_only)
    return secret


def revoke_token(token: Token) -> None:
    token.delete()
