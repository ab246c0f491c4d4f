"""Writing many rows with one plain statement, which the ORM would take longer to build than run."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connections, models

from games.models.prepared import run_planned

# PostgreSQL's COPY has more round trips, and so is the slower for a handful of rows.
WORTH_A_COPY = 20
# SQLite takes rows more than twice as fast in twenties as one by one.
ROWS_A_STATEMENT = 20


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """The values must already be in the database's own terms."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    quoted = database.ops.quote_name
    target = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, columns))})"
    if database.vendor == "postgresql" and len(rows) >= WORTH_A_COPY:
        copy = f"COPY {target} FROM STDIN"
        with (
            database.cursor() as cursor,
            database.wrap_database_errors,
            cursor.copy(copy) as stream,
        ):
            for row in rows:
                stream.write_row(row)
        return

    def insert(count: int) -> str:
        one_row = f"({', '.join(['%s'] * len(columns))})"
        return f"INSERT INTO {target} VALUES {', '.join([one_row] * count)}"

    values, width = list(chain.from_iterable(rows)), ROWS_A_STATEMENT * len(columns)
    whole = len(values) - len(values) % width
    if whole:
        with database.cursor() as cursor:
            groups = [values[first : first + width] for first in range(0, whole, width)]
            cursor.executemany(insert(ROWS_A_STATEMENT), groups)
    if rest := len(rows) % ROWS_A_STATEMENT:
        run_planned(insert(rest), values[whole:])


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


def update_models(instances: Sequence[models.Model], names: Iterable[str]) -> None:
    """As ``bulk_update``, for a few instances."""
    if not instances:
        return
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(instances[0]), tuple(names), len(instances))
    values: list[Any] = []
    for field in fields:
        for each in instances:
            value = field.get_db_prep_save(getattr(each, field.attname), database)
            values += (each.pk, value) if len(instances) > 1 else (value,)
    run_planned(sql, values + [each.pk for each in instances])


@cache
def _update(model: type[models.Model], names: tuple[str, ...], count: int) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    # ELSE is never reached. It tells PostgreSQL the type of a NULL.
    value = f"CASE id {'WHEN %s THEN %s ' * count}ELSE {{0}} END" if count > 1 else "%s"
    changes = ", ".join(f"{{0}} = {value}".format(f'"{field.column}"') for field in fields)
    ids = ", ".join(["%s"] * count)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE id IN ({ids})', fields


class Changes:
    """Stores every field of these instances that has changed since it was made, and no other."""

    def __init__(self, instances: Sequence[models.Model]) -> None:
        self._before = [(each, _field_values(each)) for each in instances]

    def save(self) -> None:
        rows, changed = [], set()
        for instance, before in self._before:
            if own := {name for name, _ in _field_values(instance) - before}:
                rows.append(instance)
                changed |= own
        update_models(rows, sorted(changed))


def _field_values(instance: models.Model) -> set[tuple[str, object]]:
    """JSON is held as text, so that a list which is changed in place is seen to differ."""
    loaded = vars(instance)
    return {
        (name, orjson.dumps(loaded[name]) if is_json else loaded[name])
        for name, is_json in _fields(type(instance))
        if name in loaded
    }


@cache
def _fields(model: type[models.Model]) -> list[tuple[str, bool]]:
    return [(f.attname, isinstance(f, models.JSONField)) for f in model._meta.concrete_fields]
