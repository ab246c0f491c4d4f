from typing import Any

from django.core.management import BaseCommand

from config.celery import app
from config.processes.supervisor import stop_with_supervisor


class Command(BaseCommand):
    help = "Run the schedule alone, which sends the periodic sweeps to the workers."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        stop_with_supervisor()
        app.start(["--quiet", "beat"])
