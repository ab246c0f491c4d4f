import shutil
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.files.records import Entry, read_entries
from games.management.files import open_given
from games.selectors.clubs import find_club
from games.services.archives import MAX_FAULTS, import_archive


class Command(BaseCommand):
    help = "Store an archive's finished matches in a club, skipping those that the club has."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="An archive or one record; - for standard input.")
        parser.add_argument("--club", required=True, metavar="SLUG", dest="slug")

    def handle(self, *, file: str, slug: str, **options: Any) -> None:
        club = find_club(slug)
        if club is None:
            raise CommandError(f"No club has the slug {slug}: found it first.")
        # A copy can be read twice, and cannot change between being checked and being stored.
        with open_given(file) as given, tempfile.NamedTemporaryFile() as copy:
            shutil.copyfileobj(given, copy)
            copy.flush()
            report = import_archive(club, lambda: _entries(Path(copy.name)))
        if report.faults:
            more = f" The first {MAX_FAULTS} faults:" if len(report.faults) == MAX_FAULTS else ""
            raise CommandError("\n".join([f"Nothing was stored.{more}", *report.faults]))
        self.stdout.write(
            f"Added to {club.slug}: {report.added}. Already there: {report.already_there}. "
            f"Skipped as unfinished: {report.unfinished}."
        )


def _entries(file: Path) -> Iterator[Entry]:
    with file.open("rb") as stream:
        yield from read_entries(stream)
