"""Leaves SQLite's one write lock free for moves, between the batches of a long job."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

LONGEST_REST_SECONDS = 1


@contextmanager
def resting_afterwards() -> Iterator[None]:
    """For as long as the batch took, its wait for the lock included.

    Another process's writer only tries the lock now and then, and so would miss short gaps.
    """
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, LONGEST_REST_SECONDS))
