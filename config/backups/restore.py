"""Restores a backup. Its rows go into the tables of its own release, which are then migrated."""

import json
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model
from django.utils import timezone

from config.backups.contents import has_data
from config.backups.dump import ROWS_AT_ONCE
from config.backups.layout import FORMAT, MANIFEST, DumpedRows, Manifest, fields_of, file_of
from config.db.migrations import known, migrate_forward, migrate_to, models_after
from config.db.secret_key import adopt_key
from games.models.bulk import insert_rows

DAMAGE_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError),
    *(LookupError, TypeError, ValueError, OverflowError, AttributeError),
    *(ValidationError, DataError, IntegrityError),
)


def restore_backup(file: Path) -> Manifest:
    with _reading(file) as backup:
        manifest: Manifest = json.loads(backup.read(MANIFEST))
        migrations = {(app, name) for app, name in manifest["migrations"]}
        if manifest["format"] != FORMAT or migrations - known():
            raise CommandError("A newer Cardclub made this backup: install that one to restore it.")
        is_whole = manifest.keys() >= Manifest.__required_keys__ and manifest["secret_key"].strip()
        if not (is_whole and migrations):
            raise ValueError
        secret_key = manifest["secret_key"]
    _require_empty()
    _require_no_other_installation(secret_key)
    try:
        migrate_to(migrations)
        with _reading(file) as backup:
            _load(backup, manifest, models_after(migrations))
        _adopt_secret_key(secret_key)
    finally:
        migrate_forward()
    adopt_key()
    return manifest


@contextmanager
def _reading(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as backup:
            yield backup
    except DAMAGE_ERRORS:
        raise CommandError(
            "This is not a whole backup: it is damaged, or `cardclub backup` did not write it. "
            "Nothing was restored."
        ) from None


def _require_empty() -> None:
    if has_data():
        raise CommandError(
            "This installation has data, which restore never overwrites: "
            "point CARDCLUB_DATA_DIR or DATABASE_URL at an empty one."
        )


def _require_no_other_installation(secret_key: str) -> None:
    if settings.SECRET_KEY_IS_GIVEN and secret_key != settings.SECRET_KEY:
        raise CommandError(
            "CARDCLUB_SECRET_KEY is not this backup's key, so nothing was restored. Set it to the "
            f"“secret_key” that `unzip -p FILE {MANIFEST}` shows."
        )
    is_beside_sqlite = connection.vendor != "sqlite" and settings.SQLITE_FILE.exists()
    if is_beside_sqlite and secret_key != settings.SECRET_KEY:
        raise CommandError(
            f"{settings.DATA_DIR} belongs to another installation, whose secret key this would "
            "replace: point CARDCLUB_DATA_DIR at an empty folder."
        )


def _adopt_secret_key(secret_key: str) -> None:
    """Takes the backup's key, which signs its logins and links, and keeps a copy of the old."""
    if settings.SECRET_KEY_IS_GIVEN:
        return
    file = settings.SECRET_KEY_FILE
    if secret_key != settings.SECRET_KEY:
        shutil.copy(file, f"{file}.until-{timezone.now():%Y-%m-%d-%H%M%S}")
    file.write_text(secret_key)
    # The migrations that follow may have to read the logins.
    settings.SECRET_KEY = secret_key


@transaction.atomic
def _load(backup: zipfile.ZipFile, manifest: Manifest, models: list[type[Model]]) -> None:
    """Foreign keys are checked when it commits, so the tables can come in any order."""
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        # Asked again under the lock, since a running server may have taken a sign-up.
        _require_empty()
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
        for model in models:
            _load_table(backup, model, manifest["tables"][model._meta.db_table])
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        # SQLite plans these tables best with no statistics, as it has in every other installation.
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")


def _load_table(backup: zipfile.ZipFile, model: type[Model], table: DumpedRows) -> None:
    by_name = {field.attname: field for field in fields_of(model)}
    fields = [by_name[name] for name in table["columns"]]
    database, count = transaction.get_connection(), 0
    with backup.open(file_of(model)) as lines:
        while some := list(islice(lines, ROWS_AT_ONCE)):
            rows = [
                [
                    field.get_db_prep_save(field.to_python(value), database)
                    for field, value in zip(fields, json.loads(line), strict=True)
                ]
                for line in some
            ]
            insert_rows(model, [str(field.column) for field in fields], rows)
            count += len(rows)
    if count != table["rows"]:
        raise EOFError
