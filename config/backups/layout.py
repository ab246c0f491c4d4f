"""A backup is a zip file: a manifest, and for each table a line of JSON for each row."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypedDict
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.db.models import Field, Model

FORMAT = "cardclub-backup/1"
MANIFEST = "manifest.json"


class DumpedRows(TypedDict):
    columns: list[str]
    rows: int


class Manifest(TypedDict):
    format: str
    version: str
    taken_at: str
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, DumpedRows]


def file_of(model: type[Model]) -> str:
    return f"{model._meta.db_table}.jsonl"


def fields_of(model: type[Model]) -> Iterable["Field[Any, Any]"]:
    return model._meta.local_concrete_fields


def own_manifest(file: Path | IO[bytes]) -> Manifest | None:
    """None unless it is this installation's backup, which the secret key tells."""
    with suppress(BadZipFile, KeyError, TypeError, ValueError), ZipFile(file) as opened:
        manifest: Manifest = json.loads(opened.read(MANIFEST))
        return manifest if manifest["secret_key"] == settings.SECRET_KEY else None
    return None
