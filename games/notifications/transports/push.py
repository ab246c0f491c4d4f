"""Web Push: encrypted for one browser (RFC 8291), and signed by this installation (RFC 8292)."""

import json
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid02, VapidException

from games.errors import Malformed
from games.lib import failures, safe_http
from games.models import Channel, SiteValue
from games.notifications.messages import Message

KEPT_FOR_SECONDS = 2 * 24 * 60 * 60
AUTH_BYTES = 16


def public_key() -> str:
    """Returns the key that a browser subscribes with."""
    point = _signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def parse_keys(p256dh: str, auth: str) -> str:
    """Checks a subscription's keys, and returns them as a channel keeps them."""
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        secret = b""
    if len(secret) != AUTH_BYTES:
        raise Malformed("The keys must be those of a browser's push subscription.")
    return f"{urlsafe_base64_encode(point)} {urlsafe_base64_encode(secret)}"


def send(channel: Channel, message: Message) -> None:
    point, auth = map(urlsafe_base64_decode, channel.secret.split())
    body = http_ece.encrypt(
        json.dumps({"text": message.text, "url": message.url}, ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=point,
        auth_secret=auth,
        version="aes128gcm",
    )
    service, site = urlsplit(channel.address), urlsplit(settings.SITE_URL)
    claims = {"aud": f"{service.scheme}://{service.netloc}", "sub": f"https://{site.hostname}"}
    try:
        authorization = _signer().sign(claims)
    except VapidException:
        raise failures.DeliveryError("That is not the address of a push service.") from None
    headers = {
        **authorization,
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_FOR_SECONDS),
    }
    try:
        safe_http.post(channel.address, body, headers)
    except failures.DeliveryError as failure:
        if failure.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            raise
        Channel.objects.filter(pk=channel.pk).delete()
        raise failures.DeliveryError("That browser has stopped its notices.") from None


def _signer() -> Vapid02:
    # Django calls it only if the row is missing.
    first_time: dict[str, Any] = {"value": _new_key}
    kept, _ = SiteValue.objects.get_or_create(name=SiteValue.Name.PUSH_KEY, defaults=first_time)
    signer = Vapid02.from_pem(kept.value.encode())
    # Its check of claims would refuse a site whose name has no dot, such as a club's laptop.
    signer.conf["no-strict"] = True
    return signer


def _new_key() -> str:
    signer = Vapid02()
    signer.generate_keys()
    return str(signer.private_pem().decode())
