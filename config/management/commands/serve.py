import os
import sys
from argparse import ArgumentParser
from functools import partial
from importlib import import_module
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection
from django.utils.crypto import salted_hmac

from config.celery import app
from config.db.upgrade import set_up_lines, upgrade_database
from config.processes import embedded_queue, sockets, workers
from config.processes.cores import some_cores
from config.processes.supervisor import Supervisor, fork
from games.errors import Refusal
from games.site.selectors import demo_login
from games.site.services import demo as demo_club

WEB_MODULES = ("config.urls", "config.management.commands.web")


def _usual_webs() -> int:
    """On SQLite two would only wait for each other's writes."""
    return 1 if connection.vendor == "sqlite" else min(os.cpu_count() or 1, 2)


class Command(BaseCommand):
    help = "Migrate, then run the web server, the Celery workers and the schedule, until stopped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        sockets.add_address_arguments(parser)
        parser.add_argument("--demo", action="store_true", help="Add a club of simulated matches.")
        parser.add_argument(
            "--webs",
            type=int,
            choices=range(1, 33),
            metavar="N",
            help="Web processes. By default 1, or on PostgreSQL with two cores or more, 2.",
        )

    def handle(self, *, host: str, port: int, demo: bool, webs: int | None, **options: Any) -> None:
        listener = sockets.listen(host, port)
        sockets.settle_site_url(listener, host)
        url = settings.SITE_URL
        # In a process of its own, whose memory and connections end with it.
        preparing = fork("prepare", partial(self._prepare, url, demo=demo))
        try:
            for module in WEB_MODULES:
                import_module(module)
            # The broker's client too, which all three use.
            app.connection_for_write().get_transport_cls()
            preparing.join()
        finally:
            preparing.terminate()
        if preparing.exitcode:
            sys.exit(1)

        with Supervisor(listener) as children:
            count = webs or _usual_webs()
            for core in some_cores(count):
                web = partial(call_command, "web", core=core, descriptor=listener.fileno())
                children.start("web", web, listens=True)
            workers.start_workers(children, is_alone=True)
            self.stdout.write(f"  Data:  {settings.DATA_DIR}\n  Stop:  Ctrl-C")
            if sockets.is_on_every_address(listener):
                self.stdout.write("  Phone: point its camera at this")
                segno.make_qr(f"{url}/").terminal(border=2, compact=True)
            self.stdout.flush()
            children.run_until_stopped()

    def _prepare(self, url: str, *, demo: bool) -> None:
        upgrade_database()
        embedded_queue.clear(settings.EMBEDDED_QUEUE_DIR)
        lines = [f"Cardclub is at {url}/", *(self._add_demo(url) if demo else ())]
        self.stdout.write("\n  ".join([*lines, *set_up_lines(url)]))

    def _add_demo(self, url: str) -> list[str]:
        # From the secret key, so that it is the same after a restore.
        password = salted_hmac("demo", "password", algorithm="sha256").hexdigest()[:20]
        try:
            club = demo_club.ensure_demo(password)
        except Refusal as refusal:
            return [f"Demo:  not added. {refusal.detail}"]
        if club is None:
            return []
        lines = [f"Demo:  {url}{club.get_absolute_url()}"]
        if (player := demo_login(club)) and player.check_password(password):
            lines.append(f"Login: {player.username}, password {password}")
        return lines
