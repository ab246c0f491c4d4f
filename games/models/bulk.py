"""Writing many rows with one plain statement, which the ORM would take longer to build than run."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from games.models.prepared import planning_once

# PostgreSQL's COPY has more round trips, and so is the slower for a handful of rows.
WORTH_A_COPY = 20


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """The values must already be in the database's own terms."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    quoted = database.ops.quote_name
    target = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, columns))})"
    one_row = f"({', '.join(['%s'] * len(columns))})"
    with planning_once(database) as cursor:
        if len(rows) < WORTH_A_COPY:
            values = [value for row in rows for value in row]
            cursor.execute(
                f"INSERT INTO {target} VALUES {', '.join([one_row] * len(rows))}", values
            )
        elif database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES {one_row}", rows)


def insert_models(instances: Sequence[models.Model]) -> None:
    """As ``bulk_create``, but the instances do not learn their ids."""
    if instances:
        model, database = type(instances[0]), connections[DEFAULT_DB_ALIAS]
        fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        rows = [
            [field.get_db_prep_save(field.pre_save(each, True), database) for field in fields]
            for each in instances
        ]
        insert_rows(model, [str(field.column) for field in fields], rows)


def update_models(instances: Sequence[models.Model], names: tuple[str, ...]) -> None:
    """As ``bulk_update``, for a few instances."""
    if not instances:
        return
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(instances[0]), names, len(instances))
    values = [
        value
        for field in fields
        for each in instances
        for value in (each.pk, field.get_db_prep_save(getattr(each, field.attname), database))
    ]
    with planning_once(database) as cursor:
        cursor.execute(sql, values + [each.pk for each in instances])


@cache
def _update(model: type[models.Model], names: tuple[str, ...], count: int) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    cases = " ".join(["WHEN %s THEN %s"] * count)
    # ELSE is never reached. It tells PostgreSQL the type of a NULL.
    changes = ", ".join(f'"{f.column}" = CASE id {cases} ELSE "{f.column}" END' for f in fields)
    ids = ", ".join(["%s"] * count)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE id IN ({ids})', fields
