from typing import Any

from django.core.management import BaseCommand

from analytics.analyses.catch_up import rebuild_figures


class Command(BaseCommand):
    help = "Work out every club's figures afresh, by replaying every finished match."
    requires_migrations_checks = True

    def handle(self, **options: Any) -> None:
        self.stdout.write(f"Finished matches replayed: {rebuild_figures()}.")
