"""A backup is a zip file: a manifest, and for each table a line of JSON for each row."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict
from zipfile import BadZipFile, ZipFile

from django.db import connection
from django.db.models import Field, Model

FORMAT = "cardclub-backup/1"
MANIFEST = "manifest.json"
# Where these are empty, all that an installation holds is what it made for itself.
TABLES_OF_PEOPLE = ("games_player", "games_club", "games_match")


class Table(TypedDict):
    columns: list[str]
    rows: int


class Manifest(TypedDict):
    format: str
    version: str
    taken_at: str
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]


def file_of(model: type[Model]) -> str:
    return f"{model._meta.db_table}.jsonl"


def fields_of(model: type[Model]) -> Iterable["Field[Any, Any]"]:
    return model._meta.local_concrete_fields


def has_data() -> bool:
    with connection.cursor() as cursor:
        for table in set(TABLES_OF_PEOPLE) & set(connection.introspection.table_names(cursor)):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def summary(manifest: Manifest) -> str:
    players, clubs, matches = (manifest["tables"][table]["rows"] for table in TABLES_OF_PEOPLE)
    return f"Clubs: {clubs:,}. Players and guests: {players:,}. Matches: {matches:,}."


def is_backup(file: Path) -> bool:
    with suppress(BadZipFile), ZipFile(file) as opened:
        return {MANIFEST, f"{TABLES_OF_PEOPLE[0]}.jsonl"} <= set(opened.namelist())
    return False
