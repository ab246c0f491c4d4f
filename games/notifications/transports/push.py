"""Web Push (RFC 8030), encrypted for one browser (RFC 8291)."""

import hmac
import json
from datetime import timedelta
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from games.errors import Malformed
from games.lib.failures import ReceiverGone
from games.lib.outbound import safe_http
from games.models import Channel, NoticeKind
from games.notifications.messages import TEST, Message
from games.notifications.transports import vapid

LONGEST_KEPT = timedelta(days=2)
AUTH_BYTES = 16
# A phone that is saving its battery wakes for "high", and leaves "low" until later.
URGENCIES: dict[str, str] = {
    NoticeKind.YOUR_TURN: "high",
    NoticeKind.DEADLINE_NEAR: "high",
    NoticeKind.NEW_TABLE: "high",
    TEST: "high",
    NoticeKind.MATCH_OVER: "low",
    NoticeKind.TOURNAMENT_OVER: "low",
    NoticeKind.DAILY_WINNER: "low",
    NoticeKind.DIGEST: "low",
}


class Subscription(NamedTuple):
    endpoint: str
    secret: str
    """Its two keys, as a channel keeps them."""


def parse_subscription(endpoint: str, p256dh: str, auth: str) -> Subscription:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        secret = b""
    if len(secret) != AUTH_BYTES:
        raise Malformed("The keys must be those of a browser's push subscription.")
    return Subscription(endpoint, f"{urlsafe_base64_encode(point)} {urlsafe_base64_encode(secret)}")


def send(channel: Channel, message: Message) -> None:
    point, auth = map(urlsafe_base64_decode, channel.secret.split())
    body = http_ece.encrypt(
        json.dumps({"text": message.text, "url": message.url}, ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=point,
        auth_secret=auth,
        version="aes128gcm",
    )
    # The push service reads the topic, so it is hashed with a key that only the browser shares.
    topic = hmac.digest(auth, message.topic.encode(), "sha256")[:24]
    headers = {
        "Authorization": vapid.authorization(channel.address),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "Topic": urlsafe_base64_encode(topic),
        "TTL": str(_seconds_to_keep(message)),
        "Urgency": URGENCIES.get(message.kind, "normal"),
    }
    try:
        safe_http.post(channel.address, body, headers)
    except ReceiverGone:
        raise ReceiverGone("That browser has stopped its notices.") from None


def _seconds_to_keep(message: Message) -> int:
    left = message.expires_at - timezone.now() if message.expires_at else LONGEST_KEPT
    return max(int(min(left, LONGEST_KEPT).total_seconds()), 0)
