from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from games.management.importing import ImportCommand
from games.models import Import
from games.services import imports


class Command(ImportCommand):
    help = "Remove every match that an import added."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", help="As the import printed it, or as its page's address ends.")

    def handle(self, *, id: str, **options: Any) -> None:
        found = Import.objects.filter(public_id=id).first()
        if found is None:
            raise CommandError(f"No import has the id {id}.")
        if found.is_at_work and found.leased_until > timezone.now():
            raise CommandError("That import is still at work: try again when it has ended.")
        removed = imports.undo_now(found, self.progress("Removing"))
        self.stdout.write(f"Removed from {found.club.slug}: {removed}.")
