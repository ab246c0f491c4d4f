"""Requests to addresses that players choose, kept away from the server's own network.

A name is resolved once, and the connection goes to the very address that was checked, so a name
that changes its answer gains nothing. No redirect is followed.
"""

import contextlib
import re
import socket
import ssl
import threading
import time
from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import SplitResult, quote, urlsplit

from django.conf import settings
from django.utils.http import parse_http_date_safe

from games.lib.failures import DeliveryError, MessageRefused, MessageRejected, ReceiverGone

# Standard Webhooks gives a receiver 15 seconds or more, and connecting comes out of this too.
TIMEOUT_SECONDS = 20.0
# As push services and chats say it.
GONE = (404, 410)
NOT_NOW = (408, 425, 429)
LONGEST_RETRY_AFTER = timedelta(days=1)
NAT64 = ip_network("64:ff9b::/96")
PRIVATE_ADDRESS_MESSAGE = (
    "A private or loopback address can be reached only if the operator allows it."
)


def is_allowed(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # These forms reach the IPv4 address that they hold.
        translated = IPv4Address(int(address) & 0xFFFFFFFF) if address in NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if any(address in network for network in settings.WEBHOOK_ALLOWED_NETWORKS):
        return True
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or site_local)


def check_url(url: str) -> SplitResult:
    """Refuses a URL for whatever can be told without looking up its name."""
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        usable = parts.scheme in ("http", "https") and host and parts.port != 0
    except ValueError:
        usable = False
    if not usable or "@" in parts.netloc or " " in url or not url.isprintable():
        raise MessageRejected("The address must be an http or https URL, with no login in it.")
    with contextlib.suppress(ValueError):
        if not is_allowed(ip_address(host)):
            raise MessageRejected(PRIVATE_ADDRESS_MESSAGE)
    return parts


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def post(url: str, body: bytes, headers: Mapping[str, str], gone: Collection[int] = GONE) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    try:
        status, reply = _exchange(check_url(url), body, headers, deadline)
    except ssl.SSLCertVerificationError:
        raise DeliveryError("The receiver's certificate is not valid.") from None
    except socket.gaierror:
        raise DeliveryError("The receiver's name was not found.") from None
    except (OSError, HTTPException, ValueError):
        raise DeliveryError("The receiver did not answer in time, or not in HTTP.") from None
    if status in gone:
        raise ReceiverGone(f"The receiver answered {status}.")
    if not 200 <= status < 300:
        raise _failure(status, _parse_retry_after(reply.get("Retry-After", "").strip()))


def _failure(status: int, retry_after: timedelta | None) -> DeliveryError:
    cause = f"The receiver answered {status}."
    if 300 <= status < 400:
        cause += " A redirect is not followed: use the address that it leads to."
    if status >= 500 or status in NOT_NOW or retry_after is not None:
        return DeliveryError(cause, retry_after)
    return MessageRefused(cause)


def _parse_retry_after(value: str) -> timedelta | None:
    """Reads seconds or a date (RFC 9110, 10.2.3)."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        seconds = float(value)
    elif (moment := parse_http_date_safe(value)) is not None:
        seconds = max(moment - time.time(), 0)
    else:
        return None
    return timedelta(seconds=min(seconds, LONGEST_RETRY_AFTER.total_seconds()))


def _exchange(
    url: SplitResult, body: bytes, headers: Mapping[str, str], deadline: float
) -> tuple[int, HTTPMessage]:
    host, secure = url.hostname or "", url.scheme == "https"
    port = url.port or (443 if secure else 80)
    with _connect(host, port, deadline) as plain, _cut_off_at(deadline, plain):
        tls = ssl.create_default_context() if secure else None
        connection = HTTPSConnection(host, port, context=tls) if tls else HTTPConnection(host, port)
        connection.sock = tls.wrap_socket(plain, server_hostname=host) if tls else plain
        with contextlib.closing(connection):
            target = (url.path or "/") + (f"?{url.query}" if url.query else "")
            sent_headers = {"User-Agent": "Cardclub", **headers}
            connection.request("POST", quote(target, "/%:@?&=+,;$!*'()~"), body, sent_headers)
            with connection.getresponse() as reply:
                return reply.status, reply.headers


def _connect(host: str, port: int, deadline: float) -> socket.socket:
    addresses = resolve(host, port)
    if not all(is_allowed(ip_address(address)) for address in addresses):
        raise MessageRejected(PRIVATE_ADDRESS_MESSAGE)
    for tried, address in enumerate(addresses):
        share = (deadline - time.monotonic()) / (len(addresses) - tried)
        with contextlib.suppress(OSError):
            connected = socket.create_connection((address, port), max(share, 0.01))
            connected.settimeout(TIMEOUT_SECONDS)
            return connected
    raise DeliveryError("The receiver refused the connection, or cannot be reached.")


@contextlib.contextmanager
def _cut_off_at(deadline: float, connected: socket.socket) -> Iterator[None]:
    """A socket's timeout is for each read, so a receiver that drips bytes would never meet it."""
    with connected.dup() as handle:

        def cut() -> None:
            with contextlib.suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
    if time.monotonic() > deadline:
        raise TimeoutError
