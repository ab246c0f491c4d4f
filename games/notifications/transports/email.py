"""Email, with a link that turns it off without logging in."""

import hashlib
from collections.abc import Sequence

from django.conf import settings
from django.core import signing
from django.urls import reverse

from games.errors import Code, Refusal
from games.lib.outbound.mail import hand_over, write_email
from games.models import Channel
from games.notifications.messages import Message

_SALT = "unsubscribe"


def send(channel: Channel, messages: Sequence[Message]) -> None:
    kinds = sorted({message.kind for message in messages} & set(channel.possible_kinds))
    token = signing.Signer(salt=_SALT).sign_object([channel.public_id, kinds])
    unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[token])
    more = f" (and {len(messages) - 1} more)" if len(messages) > 1 else ""
    ids = " ".join(sorted(message.id for message in messages))
    email = write_email(
        channel.address,
        messages[0].text.partition("\n")[0].removesuffix(".") + more,
        "notifications/email.txt",
        {"notices": messages, "unsubscribe": unsubscribe},
        id=hashlib.sha256(ids.encode()).hexdigest()[:32],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    hand_over([email])


def read_unsubscribe_token(token: str) -> tuple[Channel, list[str]]:
    """Returns the channel, and the kinds of notice that the email was about."""
    try:
        public_id, kinds = signing.Signer(salt=_SALT).unsign_object(token)
        return Channel.objects.get(public_id=public_id), kinds
    except (signing.BadSignature, Channel.DoesNotExist):
        raise Refusal(
            Code.NOT_FOUND, "This link is cut short, or its emails have stopped."
        ) from None
