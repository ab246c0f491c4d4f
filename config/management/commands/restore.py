from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from config.backups.contents import database_in_words, summary
from config.backups.restore import restore_backup
from games.management.files import temporary_copy


class Command(BaseCommand):
    help = "Put a backup into an empty installation, on either database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="As `backup` wrote it; - for standard input.")

    def handle(self, *, file: str, **options: Any) -> None:
        with temporary_copy(file) as copy:
            manifest = restore_backup(copy)
        taken_at = manifest["taken_at"]
        self.stdout.write(f"Restored the backup of {taken_at} into {database_in_words()}.")
        self.stdout.write(summary(manifest))
        self.stdout.write("Now start the server, or restart it if it is running.")
