from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.db.upgrade import set_up_lines, upgrade_database


class Command(BaseCommand):
    help = "Do what `serve` does before it starts: migrate, and print the set-up link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--new-key", action="store_true", help="Take this host's secret key. Logins will end."
        )

    def handle(self, *, new_key: bool, **options: Any) -> None:
        upgrade_database(new_key=new_key)
        self.stdout.write("\n".join(["The database is ready.", *set_up_lines(settings.SITE_URL)]))
