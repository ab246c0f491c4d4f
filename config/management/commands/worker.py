from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from config.celery import WORKER_OPTIONS
from config.db.secret_key import wait_for_database_with_own_key
from config.processes.supervisor import Supervisor
from config.processes.workers import run_worker, start_workers


class Command(BaseCommand):
    help = "Run Celery workers for every queue, or for the one that is named."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", nargs="?", choices=list(WORKER_OPTIONS))

    def handle(self, *, queue: str | None, **options: Any) -> None:
        wait_for_database_with_own_key()
        if queue:
            run_worker(queue)
        else:
            with Supervisor() as children:
                start_workers(children)
                children.run_until_stopped()
