from argparse import ArgumentParser
from typing import Any

from games.management.base import ImportCommand, require_club
from games.management.files import temporary_copy


class Command(ImportCommand):
    help = "Store an archive's finished matches in a club, skipping those that the club has."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="An archive or one record; - for standard input.")
        parser.add_argument("--club", required=True, metavar="SLUG", dest="slug")
        parser.add_argument(
            "--skip-bad", action="store_true", help="Store the good records anyway."
        )
        parser.add_argument("--dry-run", action="store_true", help="Check it, and store nothing.")
        super().add_arguments(parser)

    def handle(
        self, *, file: str, slug: str, skip_bad: bool, dry_run: bool, **options: Any
    ) -> None:
        club, hints = require_club(slug), self.hints_from(options)
        with temporary_copy(file) as copy:
            self.stdout.write(
                self.run_import(
                    club, file, copy, hints, is_archive=True, dry_run=dry_run, skip_bad=skip_bad
                )
            )
