"""Drops connections that the database has closed, or on which it will never answer."""

import os
import select
import socket
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from django.db import connection

RETRY_SECONDS = 2

_opened: WeakSet[Any] = WeakSet()


def drop_if_broken(**signal: object) -> None:
    """Call it before a piece of work, so that a connection from before a restart fails nobody."""
    if connection.in_atomic_block:
        return
    connection.close_if_unusable_or_obsolete()
    if connection.vendor == "postgresql" and (open_one := connection.connection):
        # An idle connection has nothing to read, unless the server has said goodbye. Django's own
        # health check would cost a round trip on every request.
        if not open_one.closed:
            poll = select.poll()
            poll.register(open_one.fileno(), select.POLLIN)
            if not poll.poll(0):
                return
        connection.close()


def remember(connection: Any, **signal: object) -> None:
    if connection.vendor == "postgresql":
        _opened.add(connection.connection)


def allow_for_a_pooler(connection: Any, **signal: object) -> None:
    """A pooler may give each transaction to another session, which lacks what this one prepared.

    It is known by the process id that it makes up.
    """
    if connection.vendor == "postgresql":
        raw = connection.connection
        with connection.wrap_database_errors:
            if raw.execute("SELECT pg_backend_pid()").fetchone()[0] != raw.info.backend_pid:
                raw.prepare_threshold = None


def hang_up_if_frozen() -> None:
    """Fails every thread's query if PostgreSQL does not even answer a new connection.

    A frozen server's machine still acknowledges all that is sent, so no timeout of TCP's ends them.
    """
    if connection.vendor != "postgresql":
        return
    # Not at the top, so that psycopg is loaded only where it is used.
    import psycopg

    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.errors.ConnectionTimeout:
        for each in _opened.copy():
            with (
                suppress(OSError, psycopg.Error),
                socket.socket(fileno=os.dup(each.fileno())) as end,
            ):
                end.shutdown(socket.SHUT_RDWR)
    except psycopg.Error:
        pass
