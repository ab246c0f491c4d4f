"""Inserting rows that are already in the database's own terms."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, models

# Below this, PostgreSQL's COPY costs more round trips than it saves.
WORTH_A_COPY = 20


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    if not rows:
        return
    quoted = connection.ops.quote_name
    target = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, columns))})"
    one_row = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        if len(rows) < WORTH_A_COPY:
            values = [value for row in rows for value in row]
            cursor.execute(
                f"INSERT INTO {target} VALUES {', '.join([one_row] * len(rows))}", values
            )
        elif connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES {one_row}", rows)
