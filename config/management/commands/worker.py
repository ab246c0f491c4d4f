import os
import warnings
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand

from config.celery import WORKER_OPTIONS, app
from config.supervisor import stop_with_supervisor


class Command(BaseCommand):
    help = "Run the Celery worker for one queue."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=list(WORKER_OPTIONS))

    def handle(self, *, queue: str, **options: Any) -> None:
        stop_with_supervisor()
        if queue == "slow":
            # On a small machine, moves come first.
            os.nice(10)
        # Celery warns root about pickled messages, which this worker does not accept.
        warnings.simplefilter("ignore", SecurityWarning)
        alone = ["--without-gossip", "--without-mingle"]
        app.start(["--quiet", "worker", f"--queues={queue}", *WORKER_OPTIONS[queue], *alone])
