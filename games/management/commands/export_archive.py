from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.history.selectors.exports import archive_of
from games.management.base import require_club


class Command(BaseCommand):
    help = "Print a club's finished matches, one record a line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", required=True, metavar="SLUG", dest="slug")

    def handle(self, *, slug: str, **options: Any) -> None:
        for lines in archive_of(require_club(slug)):
            self.stdout.write(lines)
