import contextlib
import os
import warnings
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand
from django.db import Error

from config.celery import WORKER_OPTIONS, app
from config.processes.supervisor import Supervisor
from games.lib import pulses


class Command(BaseCommand):
    help = "Run a Celery worker for each queue, or for the one that is named."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", nargs="?", choices=list(WORKER_OPTIONS))

    def handle(self, *, queue: str | None, **options: Any) -> None:
        if queue:
            self._work_on(queue)
        else:
            with Supervisor() as children:
                children.start_workers(WORKER_OPTIONS)
                children.run_until_stopped()

    def _work_on(self, queue: str) -> None:
        if queue == "slow":
            # On a small machine, moves come first.
            os.nice(10)
        # Celery warns root about pickled messages, which this worker does not accept.
        warnings.simplefilter("ignore", SecurityWarning)
        with contextlib.suppress(Error):
            # So that a server which has just started is not reported as stalled.
            pulses.record_pulse(queue)
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.start(["--quiet", "worker", f"--queues={queue}", *WORKER_OPTIONS[queue], *alone])
