import signal
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from config import embedded_queue, environment, listening
from config.celery import WORKER_OPTIONS
from config.supervisor import Supervisor
from games.errors import Refusal
from games.services import demo as demo_club
from games.services.setting_up import set_up_path


class Command(BaseCommand):
    help = "Migrate, then run the web server, the Celery workers and the schedule, until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        listening.add_address_arguments(parser)
        parser.add_argument("--demo", action="store_true", help="Add a club of simulated matches.")

    def handle(self, *, host: str, port: int, demo: bool, **options: Any) -> None:
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: stop.set())

        listener = listening.listen(host, port)
        listening_url = listening.url_of(listener, host)
        url = environment.site_url() or listening_url
        self._migrate()
        embedded_queue.clear(settings.EMBEDDED_QUEUE_DIR)
        lines = [f"Cardclub is at {url}/", *(self._add_demo(url) if demo else ())]
        if path := set_up_path():
            lines.append(f"Begin: {url}{path} sets up your own club, and works once")
        connection.close()

        told = {
            "CARDCLUB_LISTENING_URL": listening_url,
            "CARDCLUB_LISTENING_EVERYWHERE": "1" if listening.is_everywhere(listener) else "",
        }
        with Supervisor(told) as children:
            descriptor = listener.fileno()
            children.start("web server", ["web", f"--socket={descriptor}"], [descriptor])
            for queue in WORKER_OPTIONS:
                children.start(f"{queue} worker", ["worker", queue])
            children.start("schedule", ["schedule"])
            self.stdout.write("\n  ".join([*lines, f"Data:  {settings.DATA_DIR}", "Stop:  Ctrl-C"]))
            self.stdout.flush()
            while not stop.wait(0.5):
                if stopped := children.stopped_children():
                    raise CommandError(f"The {stopped[0]} stopped, so Cardclub stops too.")

    def _migrate(self) -> None:
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"The database cannot be opened: {error}") from None

    def _add_demo(self, url: str) -> list[str]:
        password = environment.kept_secret(settings.DATA_DIR / "demo-password", entropy_bytes=12)
        try:
            club = demo_club.ensure_demo(password)
        except Refusal as refusal:
            return [f"Demo:  not added. {refusal.detail}"]
        if club is None:
            return []
        lines = [f"Demo:  {url}{club.get_absolute_url()}"]
        if player := demo_club.demo_login(club):
            lines.append(f"Login: {player.username}, password {password}")
        return lines
