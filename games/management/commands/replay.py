import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.history.formats.record_files import read_entries
from games.management.files import open_input
from games.rules.record import refused, verdict


class Command(BaseCommand):
    help = "Check each record of a file against the rules, and print one line of JSON for it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="An archive or one record; - for standard input.")

    def handle(self, *, file: str, **options: Any) -> None:
        records = bad = 0
        with open_input(file) as stream:
            for entry in read_entries(stream):
                line = refused(entry.refusal) if entry.refusal else verdict(entry.value)
                self.stdout.write(json.dumps(line))
                records += 1
                bad += not line["ok"]
        if bad:
            raise CommandError(f"Not ok: {bad} of {records} records.")
        if not records:
            self.stderr.write("The file holds no records.")
