"""Webhooks, signed as the Standard Webhooks specification describes."""

import base64
import hmac
import html
import json
import re
import secrets
import time
from http import HTTPStatus
from typing import Any

from games.lib import safe_http
from games.models import Channel
from games.notifications.messages import Message

_SECRET_PREFIX = "whsec_"
_DISCORD_MARKUP = re.compile(r"([\\*_~`|<>\[\]()#@:-])")


def new_secret() -> str:
    return _SECRET_PREFIX + base64.b64encode(secrets.token_bytes(24)).decode()


def send(channel: Channel, message: Message) -> None:
    body = json.dumps(_payload(channel.medium, message)).encode()
    timestamp = str(int(time.time()))
    key = base64.b64decode(channel.secret.removeprefix(_SECRET_PREFIX))
    signature = hmac.digest(key, f"{message.id}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message.id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    # A program's server may answer 404 while it is being deployed.
    gone = [HTTPStatus.GONE] if channel.medium == Channel.Medium.JSON else safe_http.GONE
    safe_http.post(channel.address, body, headers, gone)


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
