"""The socket that the web server listens on, and the address that reaches it."""

import errno
import ipaddress
import socket
from argparse import ArgumentParser
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError

from config import environment


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in.")
    parser.add_argument("--port", default=8000, type=int, help="0 takes any free port.")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use: choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_on_every_address(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_unspecified


def _address_on_the_network(family: socket.AddressFamily) -> str:
    """A number, since phones seldom know a machine by its name."""
    # Connecting by UDP sends nothing: the system only chooses the address that it would send from.
    elsewhere = "192.0.2.1" if family == socket.AF_INET else "2001:db8::1"
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((elsewhere, 9))
        return str(probe.getsockname()[0])
    return socket.gethostname().lower()


def settle_site_url(listener: socket.socket, host: str) -> None:
    """Unless an address is given, the site is where it listens. For before anything is served."""
    if settings.SITE_URL_IS_GIVEN:
        return
    is_everywhere, port = is_on_every_address(listener), listener.getsockname()[1]
    name = _address_on_the_network(listener.family) if is_everywhere else host
    name = f"[{name}]" if ":" in name else name
    settings.SITE_URL = url = f"http://{name}:{port}"
    settings.ALLOWED_HOSTS = ["*"] if is_everywhere else [name, *settings.LOOPBACK_HOSTS]
    settings.CSRF_TRUSTED_ORIGINS = [url]
    settings.DEFAULT_FROM_EMAIL = environment.mail_sender(url)
