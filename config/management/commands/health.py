from typing import Any

from django.core.management import BaseCommand, CommandError

from games.lib.pulses import stalled_queues
from games.rules.words import listed


class Command(BaseCommand):
    help = "Exit with 1 unless the database answers and every queue has a worker taking tasks."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        if stalled := stalled_queues():
            raise CommandError(
                f"No task is getting through to: {listed(stalled)}. "
                "Check the broker, the schedule and the workers."
            )
        self.stdout.write("The database and the workers are well.")
