"""Creates a player, and changes their profile."""

from collections.abc import Mapping

from django.db import IntegrityError, transaction

from games.accounts.services import require_password, set_valid_password
from games.errors import Malformed
from games.matches.services import orders
from games.membership.services import confirmation
from games.models import Player
from games.models.players import name_taken
from games.names import clean_name
from games.notifications.services import channels


def register_player(username: str, password: str, email: str = "") -> Player:
    player = Player(username=clean_name(username), email=email)
    Player.objects.require_free_name(player.username)
    set_valid_password(player, password)
    try:
        with transaction.atomic():
            player.save()
            channels.sync_email_channel(player)
    except IntegrityError:
        raise name_taken(player.username) from None
    return player


def update_profile(
    player: Player,
    email: str | None = None,
    default_orders: object = None,
    password: str = "",
    version: str = "",
    look: Mapping[str, str] | None = None,
) -> None:
    if email == player.email:
        email = None
    if email is not None:
        player.require_version(version)
        # The address is the way back in, so a stolen token must neither set nor remove it.
        if not password:
            raise Malformed("To change or remove your email address, give your password too.")
        require_password(player, password)
    changes: dict[str, object] = dict(look) if look and look != player.look._asdict() else {}
    if default_orders is not None:
        given = orders.parse_standing_orders(default_orders)
        changes["default_orders"] = player.default_orders | given
    if email is not None:
        changes |= {"email": email, "email_confirmed": False}
    old_address = player.email
    player.edit(version, **changes)
    with transaction.atomic():
        if email is not None:
            channels.sync_email_channel(player, old_address)
        player.save(update_fields=changes)
    if email:
        confirmation.ask_to_confirm(player)
