"""Copies SQLite's log into the database, only ever while nobody can write.

Left to itself, SQLite checkpoints after a commit, beside other connections' writes. Before 3.51.3,
a write that starts the log afresh just then is taken for copied, and is lost: see "The WAL-Reset
Bug" at https://sqlite.org/wal.html. The checkpoint of the last connection to close is safe, since
it has the whole file locked.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

# About SQLite's own 1,000 pages.
FULL_LOG_BYTES = 4 * 1024 * 1024
NEVER_BY_ITSELF = "PRAGMA wal_autocheckpoint = 0"


def take_over(database: sqlite3.Connection) -> None:
    database.execute(NEVER_BY_ITSELF)
    # A log that starts afresh is cut back to this, so its size tells when it is full again.
    database.execute(f"PRAGMA journal_size_limit = {FULL_LOG_BYTES}")


def checkpoint_if_due(database: sqlite3.Connection, file: str) -> None:
    """For just before a write, which then starts the log afresh. If it fails, the next one tries.

    A connection cannot checkpoint inside a transaction, so a second one holds the write lock. The
    modes that take that lock themselves go on without it when it is busy.
    """
    with suppress(FileNotFoundError, sqlite3.OperationalError):
        if Path(f"{file}-wal").stat().st_size > FULL_LOG_BYTES:
            with closing(sqlite3.connect(file, timeout=0)) as holder:
                holder.execute("BEGIN IMMEDIATE")
                database.execute("PRAGMA wal_checkpoint(PASSIVE)").close()
