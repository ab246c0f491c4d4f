"""Drops a connection that the database has closed, before it can fail a request."""

import select

from django.db import connection

RETRY_SECONDS = 2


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
