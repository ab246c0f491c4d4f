"""How this installation proves to a push service that a message is its own (RFC 8292)."""

import hashlib
import time
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.core.cache import cache
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid, VapidException

from games.lib.failures import MessageRejected
from games.lib.outbound import hostnames
from games.lib.snapshots import outside_snapshot
from games.models import SiteValue

# A day is the most allowed, which a clock that runs a second fast would exceed.
VALID_SECONDS = 12 * 60 * 60
KEPT_SECONDS = VALID_SECONDS - 60 * 60
# Apple refuses a token with no contact, or a local one. This domain is reserved, and is nobody's.
NO_CONTACT = "cardclub@example.org"


def public_key() -> str:
    """Returns the key that a browser subscribes with."""
    point = _signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def authorization(endpoint: str) -> str:
    """Returns the header. One token serves all of a push service's browsers until it is old."""
    signer, claims = _signer(), {"aud": _origin(endpoint), "sub": _contact()}
    name = hashlib.sha256(f"vapid {signer.public_pem()} {claims}".encode()).hexdigest()
    return str(cache.get_or_set(name, lambda: _sign(signer, claims), KEPT_SECONDS))


def _origin(endpoint: str) -> str:
    url = urlsplit(endpoint)
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def _contact() -> str:
    if host := hostnames.public_site_host():
        return f"https://{host}"
    return f"mailto:{hostnames.public_sender() or NO_CONTACT}"


def _sign(signer: Vapid, claims: dict[str, str]) -> str:
    try:
        return str(signer.sign(claims | {"exp": int(time.time()) + VALID_SECONDS})["Authorization"])
    except VapidException:
        raise MessageRejected("A push service's address cannot be an IPv6 number.") from None


@outside_snapshot()
def _signer() -> Vapid:
    # Django calls it only if the row is missing.
    first_time: dict[str, Any] = {"value": _new_key}
    kept, _ = SiteValue.objects.get_or_create(name=SiteValue.Name.PUSH_KEY, defaults=first_time)
    signer = Vapid.from_pem(kept.value.encode())
    # The push service judges the contact, and not the library's pattern.
    signer.conf["no-strict"] = True
    return signer


def _new_key() -> str:
    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem().decode())
