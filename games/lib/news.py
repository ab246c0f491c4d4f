"""Tells every web process what may have changed, so that it can wake whoever waits for that.

Like the queue, this holds no truth: a listener asks the database, and does so now and then anyway.
It goes by Redis where there is one, and otherwise by a pipe for each listener in the data folder.
"""

import errno
import os
import threading
import time
import uuid
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction

Subject = tuple[str, int]
"""A kind of thing that can be waited on, and the primary key of one."""

CHANNEL = "cardclub-news"
# So many fit in one write to a pipe, which no other then breaks into.
SUBJECTS_A_LINE = 12
# Under load, news that comes within this goes together.
REST_SECONDS = 0.01
QUIET_SECONDS = 10

# A thread of its own, so that no reply waits for Redis.
_sender = ThreadPoolExecutor(1, "news")
_unsent: set[Subject] = set()
_unsent_lock = threading.Lock()


def announce(subjects: Iterable[Subject]) -> None:
    """Once the transaction commits."""
    transaction.on_commit(partial(_queue, set(subjects)))


def listen() -> Iterator[list[Subject]]:
    """Yields for ever, or raises once Redis is lost."""
    for line in _from_redis() if _has_redis() else _from_a_pipe():
        words = line.decode().split()
        yield list(zip(words[::2], map(int, words[1::2]), strict=True))


def _queue(subjects: set[Subject]) -> None:
    with _unsent_lock:
        is_first = not _unsent
        _unsent.update(subjects)
    if is_first and subjects:
        _sender.submit(_send)


def _send() -> None:
    with _unsent_lock:
        words = iter([f"{kind} {key}" for kind, key in _unsent])
        _unsent.clear()
    lines = iter(lambda: " ".join(islice(words, SUBJECTS_A_LINE)).encode(), b"")
    # It is only late, and the health check says what is down.
    with suppress(Exception):
        if _has_redis():
            _redis().publish(CHANNEL, b" ".join(lines))
        else:
            _to_pipes(list(lines))
    time.sleep(REST_SECONDS)


def _has_redis() -> bool:
    return (settings.CELERY_BROKER_URL or "").startswith("redis")


@cache
def _redis() -> Any:
    """The broker's own client, with its timeouts and certificates."""
    channel: Any = current_app.connection_for_write().channel()
    return channel.client


def _from_redis() -> Iterator[bytes]:
    with _redis().pubsub() as messages:
        messages.subscribe(CHANNEL)
        while True:
            message = messages.get_message(timeout=QUIET_SECONDS)
            if message is None:
                # A connection that has died in silence is found out only by writing to it.
                messages.ping("are you there")
            elif message["type"] == "message":
                yield message["data"]


def _to_pipes(lines: list[bytes]) -> None:
    for pipe in Path(settings.NEWS_DIR).glob("*.pipe"):
        try:
            descriptor = os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            if error.errno == errno.ENXIO:
                # Its listener has ended.
                pipe.unlink(missing_ok=True)
            continue
        with suppress(OSError):
            for line in lines:
                os.write(descriptor, line + b"\n")
        os.close(descriptor)


def _from_a_pipe() -> Iterator[bytes]:
    draft = Path(settings.NEWS_DIR, uuid.uuid4().hex)
    draft.parent.mkdir(exist_ok=True)
    os.mkfifo(draft)
    # For writing too, or it would end whenever no sender had it open.
    with os.fdopen(os.open(draft, os.O_RDWR), "rb") as pipe:
        draft.rename(f"{draft}.pipe")
        yield from pipe
