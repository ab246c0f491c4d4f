import contextlib
import resource
import socket
from argparse import SUPPRESS, ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand

from config.db.secret_key import wait_for_database_with_own_key
from config.processes.cores import keep_to, some_cores
from config.processes.sockets import add_address_arguments, listen

OPEN_FILES = 16_384


class Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        from config.asgi import held_replies

        held_replies.watcher.start_listening()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open requests, so first answer those that are waiting for news.
        from config.asgi import held_replies

        held_replies.watcher.close()
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Run the web server alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument(
            "--one-core", action="store_true", help="Keep to one core, which is quicker under load."
        )
        parser.add_argument("--socket", type=int, help=SUPPRESS, dest="descriptor")
        parser.add_argument("--core", type=int, help=SUPPRESS)

    def handle(self, *, host: str, port: int, descriptor: int | None, **options: Any) -> None:
        keep_to(some_cores(1)[0] if options["one_core"] else options["core"])
        if descriptor is None:
            wait_for_database_with_own_key()
        listener = listen(host, port) if descriptor is None else socket.socket(fileno=descriptor)
        if descriptor is None and not settings.SITE_URL_IS_GIVEN:
            self.stderr.write(
                f"CARDCLUB_URL is not set, so links name {settings.SITE_URL}, "
                "and requests for any other machine's name are refused."
            )
        _allow_many_connections()
        config = uvicorn.Config(
            "config.asgi:application",
            access_log=False,
            lifespan="off",
            log_config=None,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=5,
            timeout_keep_alive=75,
            ws="none",
        )
        Server(config).run(sockets=[listener])


def _allow_many_connections() -> None:
    """Each waiting client is an open file, and the usual allowance is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
