"""Sends tasks to Celery's queues, and makes tasks that work in slices."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from celery import Task, current_app, shared_task, signals
from django.db import transaction

logger = logging.getLogger(__name__)

# A thread of its own, so that no reply waits for the broker.
_sender = ThreadPoolExecutor(1, "enqueue")
_unsent: set[str] = set()


def enqueue_on_commit(task: str) -> None:
    """Send a task once the transaction commits. If it is lost, a sweep finds the same work."""
    transaction.on_commit(partial(_enqueue, task))


def _enqueue(task: str) -> None:
    # One copy does the work of any number, so nothing piles up while the broker is slow.
    if task not in _unsent:
        _unsent.add(task)
        _sender.submit(_send, task)


def _send(task: str) -> None:
    _unsent.discard(task)
    try:
        current_app.send_task(task)
    except Exception as error:
        logger.warning("The broker did not take %s, so it waits for a sweep: %s", task, error)


@signals.before_task_publish.connect
def _stamp_sent_at(headers: dict[str, Any], **signal: object) -> None:
    headers["sent_at"] = time.time()


def sliced_task(name: str, do_a_slice: Callable[[], bool]) -> "Task[[], None]":
    """Makes a task that does a short piece of work and, if there was any, queues again.

    Each sending would start one more such chain, until they crowded out all else. So a copy is
    dropped if a slice began after it was sent: that slice saw all that the copy would. It is
    dropped too while a slice is running, so that the task never holds two of a worker's threads.
    """
    last_began = 0.0
    running = threading.Lock()

    @shared_task(name=name, bind=True)
    def task(self: "Task[[], None]") -> None:
        nonlocal last_began
        now = time.time()
        is_stale = (self.request.headers or {}).get("sent_at", now) < last_began <= now
        if is_stale or not running.acquire(blocking=False):
            return
        try:
            last_began = now
            has_worked = do_a_slice()
        finally:
            running.release()
        if has_worked:
            # From this thread, or the worker would find its queue empty, and rest.
            _send(name)

    return task
