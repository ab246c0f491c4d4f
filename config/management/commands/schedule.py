from typing import Any

from django.core.management import BaseCommand

from config.celery import app


class Command(BaseCommand):
    help = "Run the schedule alone, which sends the periodic sweeps to the workers."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        app.start(["--quiet", "beat"])
