"""Locks on work that spans transactions. They hold across threads, processes and hosts."""

import fcntl
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Waits for it. A process that dies lets go."""
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / f"{name}.lock").open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield
        return
    # In a transaction of its own, since a pooler would pass a session's lock to someone else.
    with closing(connection.copy()) as holder:
        holder.set_autocommit(False)
        holder.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        try:
            yield
        finally:
            holder.rollback()
