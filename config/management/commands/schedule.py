import signal
import sys
from typing import Any

from django.core.management import BaseCommand

from config.db.secret_key import wait_for_database_with_own_key
from config.processes.workers import run_schedule


class Command(BaseCommand):
    help = "Run the schedule alone, which sends the periodic sweeps to the workers."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        # As the first process of a container, it would otherwise not heed SIGTERM.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        wait_for_database_with_own_key()
        run_schedule()
