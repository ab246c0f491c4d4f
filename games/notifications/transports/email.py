"""Email, with a link that turns it off without logging in."""

import logging
from collections.abc import Mapping, Sequence

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.urls import reverse

from games.errors import Code, Refusal
from games.lib.safe_http import Undelivered
from games.models import Channel, Player
from games.notifications.messages import Message

logger = logging.getLogger(__name__)

_SALT = "unsubscribe"


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def send(channel: Channel, messages: Sequence[Message]) -> None:
    kinds = sorted({message.kind for message in messages} & set(channel.possible_kinds))
    token = signing.Signer(salt=_SALT).sign_object([channel.public_id, kinds])
    unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[token])
    more = f" (and {len(messages) - 1} more)" if len(messages) > 1 else ""
    email = EmailMessage(
        subject=messages[0].text.removesuffix(".") + more,
        body=render_to_string(
            "notifications/email.txt", {"notices": messages, "unsubscribe": unsubscribe}
        ),
        to=[channel.address],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    _deliver([email])


def send_reset_links(paths: Mapping[Player, str]) -> None:
    _deliver(
        [
            EmailMessage(
                subject="Choose a new password for Cardclub",
                body=render_to_string(
                    "accounts/reset_email.txt", {"player": player, "link": settings.SITE_URL + path}
                ),
                to=[player.email],
                headers={"Auto-Submitted": "auto-generated"},
            )
            for player, path in paths.items()
        ]
    )


def _deliver(emails: Sequence[EmailMessage]) -> None:
    if not is_set_up():
        raise Undelivered("This installation has no mail server.")
    try:
        # It connects even with nothing to send, so a dead mail server is always reported.
        with get_connection() as connection:
            connection.send_messages(emails)
    except (OSError, ValueError) as error:
        # The cause is for the operator: it may name their mail server or account.
        logger.warning("Mail was not sent: %r", error)
        raise Undelivered("The mail server did not take the message.") from None


def read_unsubscribe_token(token: str) -> tuple[Channel, list[str]]:
    """The channel, and the kinds of notice that the email was about."""
    try:
        public_id, kinds = signing.Signer(salt=_SALT).unsign_object(token)
        return Channel.objects.get(public_id=public_id), kinds
    except (signing.BadSignature, Channel.DoesNotExist):
        raise Refusal(
            Code.NOT_FOUND, "This link is cut short, or its emails have stopped."
        ) from None
