"""Reading the database as it was at one moment, so that no change lands between two queries."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import transaction

_current: ContextVar[ExitStack | None] = ContextVar("snapshot", default=None)


@contextmanager
def snapshot() -> Iterator[None]:
    """The block sees no later change, and holds up none. It writes only ``outside_snapshot``."""
    with ExitStack() as stack:
        _begin(stack)
        token = _current.set(stack)
        try:
            yield
        finally:
            _current.reset(token)


@contextmanager
def outside_snapshot() -> Iterator[None]:
    """Lets a reader write, as to mark something read. A new snapshot begins afterwards."""
    stack = _current.get()
    token = _current.set(None)
    if stack:
        stack.close()
    try:
        yield
    finally:
        _current.reset(token)
        if stack:
            _begin(stack)


def is_in_snapshot() -> bool:
    return _current.get() is not None


def _begin(stack: ExitStack) -> None:
    database: Any = transaction.get_connection()
    if database.in_atomic_block:
        return
    database.ensure_connection()
    if database.vendor == "sqlite":
        # An ordinary transaction here takes the write lock.
        stack.callback(setattr, database, "transaction_mode", database.transaction_mode)
        database.transaction_mode = "DEFERRED"
        stack.enter_context(transaction.atomic())
    else:
        stack.enter_context(transaction.atomic())
        database.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
