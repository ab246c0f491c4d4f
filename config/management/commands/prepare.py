from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.db.upgrade import set_up_lines, upgrade_database


class Command(BaseCommand):
    help = "Do what `serve` does before it starts: migrate, and print the set-up link."

    def handle(self, **options: Any) -> None:
        upgrade_database()
        self.stdout.write("\n".join(["The database is ready.", *set_up_lines(settings.SITE_URL)]))
