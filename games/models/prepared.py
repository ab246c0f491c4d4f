"""Queries that run on every move, or for each phone of a crowd.

Building and planning one costs more than running it. This is the one file that leans on the ORM's
insides. A test holds it equal to the plain queryset.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState
from django.utils.functional import cached_property

M = TypeVar("M", bound=models.Model)
Builder = Callable[[list[Any]], Any]


def run_planned(sql: str, values: Sequence[Any]) -> list[Any]:
    """Runs a statement that the database keeps planned, and returns its rows, if any."""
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
    """Makes a cursor that binds values. Django's writes them in, so each statement is new."""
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
    """A queryset compiled once. It follows select_related and annotations, not prefetches."""

    def __init__(self, queryset: Callable[[], models.QuerySet[M]]) -> None:
        self._queryset = queryset

    def __call__(self, **values: int | str) -> list[M]:
        sql, parameters, converters, build = self._compiled
        given = [values[each.name] if isinstance(each, Slot) else each for each in parameters]
        rows, database = list(map(list, run_planned(sql, given))), connections[DEFAULT_DB_ALIAS]
        for row in rows:
            for place, convert, column in converters:
                if row[place] is not None:
                    row[place] = convert(row[place], column, database)
        return list(map(build, rows))

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], list[Any], Builder]:
        compiler: Any = self._queryset().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        converters = [
            (place, _from_json if isinstance(column.field, models.JSONField) else convert, column)
            for place, (chain, column) in compiler.get_converters(columns).items()
            for convert in chain
        ]
        build = _builder(compiler.klass_info, columns, compiler.annotation_col_map)
        return sql, parameters, converters, build


def _from_json(text: str, *context: object) -> Any:
    return orjson.loads(text)


def _builder(table: dict[str, Any], columns: list[Any], annotations: dict[str, int]) -> Builder:
    """Makes instances as unpickling does, without the work of ``__init__`` or its signals."""
    model = table["model"]
    places = {columns[n].target.attname: n for n in table["select_fields"]} | annotations
    joined = [
        (each["local_setter"], _builder(each, columns, {}))
        for each in table.get("related_klass_infos", ())
    ]

    def build(row: list[Any]) -> Any:
        if row[places["id"]] is None:
            return None
        instance, state = model.__new__(model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        vars(instance).update({name: row[n] for name, n in places.items()}, _state=state)
        for attach, build_joined in joined:
            attach(instance, build_joined(row))
        return instance

    return build
