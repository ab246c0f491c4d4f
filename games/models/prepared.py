"""Queries that run on every move. Building and planning one costs more than running it.

This is the one file that leans on the ORM's insides. A test holds it equal to the plain queryset.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import query

M = TypeVar("M", bound=models.Model)


def run_planned(sql: str, values: Sequence[Any]) -> list[Any]:
    """Its rows, if any. PostgreSQL keeps it planned, as SQLite does with every statement."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        database.ensure_connection()
        if not hasattr(connection := database.connection, "binding_cursor"):
            with database.wrap_database_errors:
                connection.binding_cursor = _binding_cursor(connection)
        cursor = database._prepare_cursor(connection.binding_cursor)
    else:
        cursor = database.cursor()
    cursor.execute(sql, values)
    return list(cursor.fetchall()) if sql.startswith("SELECT") else []


def _binding_cursor(connection: Any) -> Any:
    """Django's own writes the values into the statement, which makes each one new."""
    # Not at the top, so that psycopg is loaded only where it is used.
    import psycopg

    cursor, moment = psycopg.Cursor(connection), psycopg.adapters.types["timestamptz"].oid
    # Django's loader is in Python. The connection is in UTC, so this one gives the same.
    loader: Any = psycopg.adapters.get_loader(moment, psycopg.pq.Format.TEXT)
    cursor.adapters.register_loader(moment, loader)
    return cursor


class Slot(models.Expression):
    """Stands in a filter for a whole number or a string that is given later, by name."""

    def __init__(self, name: str) -> None:
        super().__init__(models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[M]):
    """It follows select_related and annotations, but not prefetch_related."""

    def __init__(self, queryset: Callable[[], models.QuerySet[M]]) -> None:
        self._queryset = queryset

    def __call__(self, **values: int | str) -> list[M]:
        sql, parameters, converters, build = self._compiled
        database = connections[DEFAULT_DB_ALIAS]
        given = [values[each.name] if isinstance(each, Slot) else each for each in parameters]
        rows = list(map(list, run_planned(sql, given)))
        for row in rows:
            for place, convert, column in converters:
                row[place] = convert(row[place], column, database)
        return list(map(build, rows))

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], list[Any], Callable[[list[Any]], M]]:
        queryset = self._queryset()
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        own = compiler.klass_info["select_fields"]
        names, own_part = [columns[n].target.attname for n in own], slice(own[0], own[-1] + 1)
        populators: Any = query.get_related_populators
        related = populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def build(row: list[Any]) -> M:
            instance = queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[own_part])
            for each in related:
                each.populate(row, instance)
            for name, place in compiler.annotation_col_map.items():
                setattr(instance, name, row[place])
            return instance

        converters = [
            (place, convert, column)
            for place, (chain, column) in compiler.get_converters(columns).items()
            for convert in chain
        ]
        return sql, parameters, converters, build


def as_prefetched(instance: models.Model, relation: str, children: Sequence[models.Model]) -> None:
    """From now on the relation's ``all()`` gives these, with no query."""
    manager = getattr(instance, relation)
    for child in children:
        manager.field.set_cached_value(child, instance)
    cached = manager.all()
    cached._result_cache, cached._prefetch_done = children, True
    instance._prefetched_objects_cache = {relation: cached}  # type: ignore[attr-defined]
