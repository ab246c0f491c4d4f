"""How this installation proves to a push service that a message is its own (RFC 8292)."""

import hashlib
import json
import time
from typing import Any, cast
from urllib.parse import urlsplit

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat
from django.core.cache import cache
from django.utils.http import urlsafe_base64_encode

from games.lib import hostnames
from games.lib.snapshots import outside_snapshot
from games.models import SiteValue

# A day is the most allowed, which a clock that runs a second fast would exceed.
VALID_SECONDS = 12 * 60 * 60
KEPT_SECONDS = VALID_SECONDS - 60 * 60
# Apple refuses a token with no contact, or a local one. This domain is reserved, and is nobody's.
NO_CONTACT = "cardclub@example.org"


def public_key() -> str:
    """Returns the key that a browser subscribes with."""
    return _public_half(_private_key())


def authorization(endpoint: str) -> str:
    """Returns the header. One token serves all of a push service's browsers until it is old."""
    key, claims = _private_key(), {"aud": _origin(endpoint), "sub": _contact()}
    public = _public_half(key)
    name = hashlib.sha256(f"vapid {public} {claims}".encode()).hexdigest()
    token = cache.get_or_set(name, lambda: _token(key, claims), KEPT_SECONDS)
    return f"vapid t={token},k={public}"


def _origin(endpoint: str) -> str:
    url = urlsplit(endpoint)
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def _contact() -> str:
    if host := hostnames.public_site_host():
        return f"https://{host}"
    return f"mailto:{hostnames.public_sender() or NO_CONTACT}"


def _token(key: ec.EllipticCurvePrivateKey, claims: dict[str, str]) -> str:
    parts = {"typ": "JWT", "alg": "ES256"}, {**claims, "exp": int(time.time()) + VALID_SECONDS}
    signed = ".".join(urlsafe_base64_encode(json.dumps(part).encode()) for part in parts)
    r, s = utils.decode_dss_signature(key.sign(signed.encode(), ec.ECDSA(hashes.SHA256())))
    return f"{signed}.{urlsafe_base64_encode(r.to_bytes(32) + s.to_bytes(32))}"


def _public_half(key: ec.EllipticCurvePrivateKey) -> str:
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


@outside_snapshot()
def _private_key() -> ec.EllipticCurvePrivateKey:
    # Django calls it only if the row is missing.
    first_time: dict[str, Any] = {"value": _new_key}
    kept, _ = SiteValue.objects.get_or_create(name=SiteValue.Name.PUSH_KEY, defaults=first_time)
    key = serialization.load_pem_private_key(kept.value.encode(), password=None)
    return cast(ec.EllipticCurvePrivateKey, key)


def _new_key() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    pem = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, serialization.NoEncryption())
    return pem.decode()
