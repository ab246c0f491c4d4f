"""Stops a read whose client has gone, so that no thread works on for nobody."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.signals import request_finished
from django.db import connection

from config.http.types import Message, Receive

# The key of a read's ASGI scope that holds an event, which is set once its client has gone.
GONE = "cardclub.gone"


class ClientGone(BaseException):
    """Not an ``Exception``, or Django would log it as a fault and make a page of it."""


async def disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


@contextmanager
def watched(scope: Message, receive: Receive) -> Iterator[Message]:
    """For a request whose body has been read. A write is never stopped half way."""
    if scope["method"] not in ("GET", "HEAD"):
        yield scope
        return
    gone = threading.Event()
    watching = asyncio.create_task(disconnection(receive))
    watching.add_done_callback(lambda _: gone.set())
    try:
        yield {**scope, GONE: gone}
    finally:
        watching.cancel()


@contextmanager
def stopping_when(gone: threading.Event) -> Iterator[None]:
    """Ends the block at its next query. All long work reads in batches, even while it is silent."""

    def unless_gone(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if gone.is_set() and sql.startswith("SELECT"):
            raise ClientGone
        return execute(sql, *rest)

    try:
        with connection.execute_wrapper(unless_gone):
            yield
    except ClientGone:
        # Django sends it as a reply is closed, and there may be none.
        request_finished.send(None)
