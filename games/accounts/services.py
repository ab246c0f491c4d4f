"""Changing and resetting passwords. A new one ends every token, and every other login."""

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from games.accounts.backends import require_password
from games.accounts.selectors import account_named, player_to_reset, require_operator
from games.errors import Code, Malformed, Refusal
from games.lib import rate_limits
from games.lib.safe_http import Undelivered
from games.models import Player
from games.names import name_key
from games.notifications.transports import email

MAX_ACCOUNTS_PER_EMAIL = 5


def assign(player: Player, password: str) -> None:
    """Give an unsaved player a password, if it is good enough."""
    try:
        validate_password(password, player)
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
    player.set_password(password)


def replace(player: Player, password: str) -> None:
    assign(player, password)
    with transaction.atomic():
        player.save(update_fields=["password"])


def change(player: Player, current: str, new: str) -> None:
    require_password(player, current)
    replace(player, new)


def mail_reset_links(name_or_email: str, address: str) -> None:
    """Whether any account fits is not told, so that addresses cannot be probed."""
    rate_limits.RESETS.count(address)
    rate_limits.RESETS_OF_ONE.count(name_key(name_or_email))
    named = Q(name_key=name_key(name_or_email)) | Q(email__iexact=name_or_email)
    players = Player.objects.filter(named, is_active=True).exclude(email="").order_by("pk")
    try:
        email.send_reset_links(
            {each: _reset_path(each) for each in players[:MAX_ACCOUNTS_PER_EMAIL]}
        )
    except Undelivered as failure:
        raise Refusal(Code.NOT_DELIVERED, f"{failure} Ask the operator for a link.") from None


def make_reset_path(operator: Player, username: str) -> str:
    require_operator(operator)
    return _reset_path(account_named(username))


@transaction.atomic
def reset(public_id: str, token: str, password: str) -> Player:
    # The token is made from the old password, so under the lock it works only once.
    Player.objects.select_for_update(no_key=True).filter(public_id=public_id).first()
    player = player_to_reset(public_id, token)
    replace(player, password)
    return player


def _reset_path(player: Player) -> str:
    return reverse("reset", args=[player.public_id, default_token_generator.make_token(player)])
