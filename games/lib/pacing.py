"""Leaves SQLite's one write lock free for moves, between the batches of a long job."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

LONGEST_REST_SECONDS = 1


class Pacer:
    """After each batch, the lock is left for as long as that took, its wait for the lock included.

    Another process's writer only tries the lock now and then, and so would miss short gaps.
    """

    def __init__(self) -> None:
        self._rested_at = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Whatever the job has done since its last turn needed no lock, and so counts as rest."""
        if connection.vendor == "sqlite" and (left := self._rested_at - time.monotonic()) > 0:
            time.sleep(left)
        began = time.monotonic()
        yield
        ended = time.monotonic()
        self._rested_at = ended + min(ended - began, LONGEST_REST_SECONDS)
