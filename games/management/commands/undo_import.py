from argparse import ArgumentParser
from typing import Any

from games.history.services.importing import imports
from games.management.base import ImportCommand


class Command(ImportCommand):
    help = "Remove what an import added, but for matches that another import also held."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", help="As the import printed it, or as its page's address ends.")

    def handle(self, *, id: str, **options: Any) -> None:
        club, removed = imports.undo_import(id, self.progress("Removing"))
        self.stdout.write(f"Removed from {club.slug}: {removed}.")
