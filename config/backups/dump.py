"""Takes a backup of every table at one moment, while play goes on."""

import base64
import json
import os
import tempfile
import zipfile
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db.models import Model
from django.utils import timezone

from config.backups.layout import FORMAT, MANIFEST, DumpedRows, Manifest, fields_of, file_of
from config.db.migrations import applied, models_after
from games.lib.snapshots import snapshot
from games.models import UploadPart

ROWS_AT_ONCE = 500
# Uploads that wait to be stored can be large, and can be sent again.
LEFT_OUT = (UploadPart._meta.db_table,)
DRAFT_SUFFIX = ".partial"


def _as_text(value: object) -> str:
    """Times, durations and bytes become text that their fields read back exactly."""
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


_encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode


def write_file(file: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    descriptor, draft = tempfile.mkstemp(DRAFT_SUFFIX, f".{file.name}.", file.parent)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            manifest = write_stream(stream)
            stream.flush()
            os.fsync(descriptor)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def write_stream(stream: IO[bytes]) -> Manifest:
    with snapshot(), zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as backup:
        migrations = sorted(applied())
        manifest = Manifest(
            format=FORMAT,
            version=version("cardclub"),
            taken_at=timezone.now().isoformat(timespec="seconds"),
            secret_key=settings.SECRET_KEY,
            migrations=migrations,
            tables={
                model._meta.db_table: _write_table(backup, model)
                for model in models_after(migrations)
            },
        )
        backup.writestr(MANIFEST, json.dumps(manifest))
    return manifest


def _write_table(backup: zipfile.ZipFile, model: type[Model]) -> DumpedRows:
    columns = [field.attname for field in fields_of(model)]
    kept = model._base_manager.none() if model._meta.db_table in LEFT_OUT else model._base_manager
    rows = kept.order_by("pk").values_list(*columns).iterator(ROWS_AT_ONCE)
    count = 0
    with backup.open(file_of(model), "w", force_zip64=True) as lines:
        while some := list(islice(rows, ROWS_AT_ONCE)):
            lines.write("".join(f"{_encode(row)}\n" for row in some).encode())
            count += len(some)
    return DumpedRows(columns=columns, rows=count)
