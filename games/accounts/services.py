"""Checks, changes and resets passwords, and issues tokens. A new password ends every token."""

import secrets
from collections.abc import Mapping

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from games.accounts.selectors import (
    MAX_ACCOUNTS_PER_EMAIL,
    accounts_known_as,
    get_account,
    get_player_to_reset,
    require_operator,
)
from games.errors import Code, Malformed, Refusal
from games.lib import rate_limits
from games.lib.failures import DeliveryError
from games.lib.outbound.mail import send_emails, write_email
from games.models import Player, Token
from games.names import name_key


def set_valid_password(player: Player, password: str) -> None:
    """Give an unsaved player a password, if it is good enough."""
    try:
        validate_password(password, player)
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
    player.set_password(password)


def replace_password(player: Player, password: str) -> None:
    set_valid_password(player, password)
    with transaction.atomic():
        player.save(update_fields=["password"])


def change_password(player: Player, current: str, new: str) -> None:
    require_password(player, current)
    replace_password(player, new)


def mail_reset_links(name_or_email: str, address: str) -> None:
    """Mails a link to each confirmed address that fits, and never says whether any did."""
    rate_limits.RESETS.count(address)
    rate_limits.RESETS_OF_ONE.count(name_key(name_or_email))
    players = accounts_known_as(name_or_email).filter(email_confirmed=True)
    try:
        _send_reset_links({each: _reset_path(each) for each in players[:MAX_ACCOUNTS_PER_EMAIL]})
    except DeliveryError as failure:
        raise Refusal(Code.NOT_DELIVERED, f"{failure} Ask the operator for a link.") from None


def make_reset_path(operator: Player, username: str) -> str:
    require_operator(operator)
    return _reset_path(get_account(username))


@transaction.atomic
def reset_password(public_id: str, token: str, password: str) -> Player:
    # The token is made from the old password, so under the lock it works only once.
    Player.objects.select_for_update(no_key=True).filter(public_id=public_id).first()
    player = get_player_to_reset(public_id, token)
    replace_password(player, password)
    return player


def _reset_path(player: Player) -> str:
    return reverse("reset", args=[player.public_id, default_token_generator.make_token(player)])


def _send_reset_links(paths: Mapping[Player, str]) -> None:
    send_emails(
        [
            write_email(
                player.email,
                "Choose a new password for Cardclub",
                "accounts/reset_email.txt",
                {"player": player, "link": settings.SITE_URL + path},
            )
            for player, path in paths.items()
        ]
    )


def check_credentials(request: HttpRequest, username: str, password: str) -> Player:
    player = authenticate(request, username=username, password=password)
    if player is None:
        raise Refusal(Code.WRONG_CREDENTIALS, "The name or the password is wrong.")
    return player


def require_password(player: Player, password: str) -> None:
    with rate_limits.WRONG_PASSWORDS.on_failure(player.pk):
        if not player.check_password(password):
            raise Refusal(Code.WRONG_PASSWORD, "That is not your password.")


def issue_token(player: Player, name: str = "", read_only: bool = False) -> str:
    """Returns a new token's secret, which cannot be read back later."""
    secret = secrets.token_urlsafe(32)
    player.tokens.create(digest=Token.digest_of(secret), name=name, read_only=read_only)
    return secret


def revoke_token(token: Token) -> None:
    token.delete()
