"""The socket that the web server listens on, and the address that reaches it."""

import errno
import ipaddress
import socket
from argparse import ArgumentParser

from django.core.management import CommandError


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


def is_everywhere(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_unspecified


def url_of(listener: socket.socket, host: str) -> str:
    if is_everywhere(listener):
        host = socket.gethostname().lower()
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
