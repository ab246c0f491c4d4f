import os
import stat
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.backups import contents, dump, layout
from config.db import migrations, secret_key


class Command(BaseCommand):
    help = "Copy all the data into one file. The server can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="Such as club.zip; - for standard output.")

    def handle(self, *, file: str, **options: Any) -> None:
        applied = migrations.applied()
        if not applied:
            raise CommandError(
                "There is no data to back up: check CARDCLUB_DATA_DIR and DATABASE_URL."
            )
        if applied - migrations.known():
            raise CommandError("A newer Cardclub has used this database: back up with that one.")
        secret_key.require_own_key()
        if file == "-":
            manifest, told = _write_to_standard_output(), self.stderr
        else:
            manifest, told = _write(Path(file)), self.stdout
        told.write(
            f"Backed up {contents.database_in_words()}. {contents.summary(manifest)}",
            style_func=str,
        )


def _write_to_standard_output() -> layout.Manifest:
    output = sys.stdout.buffer
    # The shell makes a file that anyone can read, and this holds the secret key.
    if stat.S_ISREG(os.fstat(output.fileno()).st_mode):
        with suppress(PermissionError):
            os.fchmod(output.fileno(), 0o600)
    return dump.write_stream(output)


def _write(file: Path) -> layout.Manifest:
    try:
        if file.exists() and not _is_replaceable(file):
            raise CommandError(f"{file} is not a backup of this installation: choose another name.")
        return dump.write_file(file)
    except OSError as error:
        raise CommandError(f"{file} cannot be written: {error.strerror}.") from None


def _is_replaceable(file: Path) -> bool:
    return file.is_file() and (not file.stat().st_size or bool(layout.own_manifest(file)))
