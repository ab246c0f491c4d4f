import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand

from config.celery import app
from config.supervisor import stop_with_supervisor


class Command(BaseCommand):
    help = "Run a Celery worker alone."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        stop_with_supervisor()
        # Celery warns root about pickled messages, which this worker does not accept.
        warnings.simplefilter("ignore", SecurityWarning)
        app.start(["--quiet", "worker", "--without-gossip", "--without-mingle"])
