"""Django's SQLite backend, with safe checkpoints, and a queue for the threads that want to write.

SQLite has no queue. A writer that finds it busy sleeps for ever longer spells, so under load the
lock lies idle, and whoever has waited longest is the least likely to get it.
"""

import sqlite3
import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base, client

from config.db.sqlite import checkpoints

WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")

_turn_to_write = threading.Lock()


class DatabaseClient(client.DatabaseClient):
    """For `dbshell`."""

    def runshell(self, parameters: Any) -> None:
        super().runshell(["-cmd", checkpoints.NEVER_BY_ITSELF, *parameters])


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient
    _has_the_turn = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute_wrappers.append(self._checkpoint_first)

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        database: sqlite3.Connection = super().get_new_connection(conn_params)
        checkpoints.take_over(database)
        return database

    def _checkpoint_first(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not self.connection.in_transaction and sql.startswith(WRITES):
            checkpoints.checkpoint_if_due(self.connection, self.settings_dict["NAME"])
        return execute(sql, *rest)

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """``atomic`` turns it off as a transaction begins, and on once that has ended."""
        if autocommit:
            self._pass_the_turn()
        else:
            self._wait_for_the_turn()
        try:
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        except BaseException:
            self._pass_the_turn()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._pass_the_turn()

    def _wait_for_the_turn(self) -> None:
        self.ensure_connection()
        # Any other mode is a snapshot's, which only reads.
        if getattr(self, "transaction_mode", None) == "IMMEDIATE" and not self._has_the_turn:
            if not _turn_to_write.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self._has_the_turn = True

    def _pass_the_turn(self) -> None:
        if self._has_the_turn:
            self._has_the_turn = False
            _turn_to_write.release()
