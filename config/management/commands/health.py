from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config import disk
from config.db.secret_key import require_own_key
from games.lib.pulses import stalled_queues
from games.rules.words import listed


class Command(BaseCommand):
    help = "Exit with 1 if the database is down, the disk is full or a worker has stalled."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        require_own_key()
        if disk.is_full():
            raise CommandError(f"The disk of {settings.DATA_DIR} is full.")
        if stalled := stalled_queues():
            raise CommandError(
                f"No task is getting through to: {listed(stalled)}. "
                "Check the broker, the schedule and the workers."
            )
        self.stdout.write("The database and the workers are well.")
