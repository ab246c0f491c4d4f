"""Confirms that an email address is its player's. Until then it is sent nothing but the link."""

import re
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse

from games.errors import Code, Malformed, Refusal
from games.lib import rate_limits
from games.lib.failures import DeliveryError
from games.lib.outbound import mail
from games.models import Channel, Player
from games.notifications.services.alerts import alert_players
from games.notifications.services.channels import NO_ADDRESS

LINK_WORKS_FOR = timedelta(days=3)
NOT_SENT = "The link to confirm your email address was not sent."
# An upgrade leaves an alert that begins so, for an address that nobody is known to have confirmed.
PLEASE_CONFIRM = "Please confirm your email address"


def ask_to_confirm(player: Player) -> None:
    """Mails the link to a new address. The address is kept even if that fails."""
    if player.email and mail.is_configured():
        try:
            send_link(player)
        except Refusal as refusal:
            alert_players([player], f"{NOT_SENT} {refusal.detail}", reverse("account"))


def send_link(player: Player) -> None:
    if not player.email:
        raise Malformed(NO_ADDRESS)
    if player.email_confirmed:
        raise Malformed("Your email address is confirmed already.")
    rate_limits.CONFIRMATIONS.count(player.pk)
    # ada+1@ and ada+2@ reach the same inbox.
    rate_limits.CONFIRMATIONS_TO_ONE.count(re.sub(r"\+.*@", "@", player.email.lower()))
    path = reverse("confirm-email", args=[_signer(player).sign(player.public_id)])
    # It may reach a stranger, so it holds no text of the player's, not even their name.
    email = mail.write_email(
        player.email,
        "Confirm your address for Cardclub",
        "membership/confirm_email.txt",
        {"link": settings.SITE_URL + path},
    )
    try:
        mail.send_emails([email])
    except DeliveryError as failure:
        raise Refusal(Code.NOT_DELIVERED, str(failure)) from None
    player.alerts.filter(text__startswith=NOT_SENT).delete()


def check_token(player: Player, token: str) -> None:
    try:
        _signer(player).unsign(token, max_age=LINK_WORKS_FOR)
    except signing.SignatureExpired:
        raise Refusal(Code.NOT_FOUND, "This link is too old: ask for another.") from None
    except signing.BadSignature:
        raise Refusal(
            Code.NOT_FOUND, "This link is cut short, or is for another account or address."
        ) from None


def confirm_address(player: Player, token: str) -> None:
    """It takes the login too, or a mistyped address would give its reader the account."""
    check_token(player, token)
    with transaction.atomic():
        if Player.objects.filter(pk=player.pk, email=player.email).update(email_confirmed=True):
            player.channels.filter(medium=Channel.Medium.EMAIL).update(is_unproven=False)
            player.alerts.filter(text__startswith=PLEASE_CONFIRM).delete()
    player.refresh_from_db(fields=["email", "email_confirmed"])


def _signer(player: Player) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"confirm {player.public_id} {player.email}", sep=".")
