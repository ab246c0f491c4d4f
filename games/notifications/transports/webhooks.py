"""Webhooks, signed as the Standard Webhooks specification describes."""

import base64
import html
import json
import re
import secrets
from http import HTTPStatus
from typing import Any

from django.utils import timezone
from standardwebhooks import Webhook

from games.lib.outbound import safe_http
from games.models import Channel
from games.notifications.messages import Message

_DISCORD_MARKUP = re.compile(r"([\\*_~`|<>\[\]()#@:-])")


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(24)).decode()


def send(channel: Channel, message: Message) -> None:
    body, now = json.dumps(_payload(channel.medium, message)), timezone.now()
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(channel.secret).sign(message.id, now, body),
    }
    # A program's server may answer 404 while it is being deployed.
    gone = [HTTPStatus.GONE] if channel.medium == Channel.Medium.JSON else safe_http.GONE
    safe_http.post(channel.address, body.encode(), headers, gone)


def _payload(medium: str, message: Message) -> dict[str, Any]:
    """In a chat, a name such as @everyone or *ada* must stay plain text."""
    if medium == Channel.Medium.SLACK:
        return {
            "text": f"{html.escape(message.text, quote=False)}\n{message.url}",
            "mrkdwn": False,
        }
    if medium == Channel.Medium.DISCORD:
        text = _DISCORD_MARKUP.sub(r"\\\1", message.text)
        return {"content": f"{text}\n<{message.url}>", "allowed_mentions": {"parse": []}}
    return {
        "id": message.id,
        "type": message.kind,
        "text": message.text,
        "url": message.url,
    } | message.data
