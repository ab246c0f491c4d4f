"""Prompting the worker."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

# A thread of its own, so that no reply waits for the broker.
_sender = ThreadPoolExecutor(1, "prompts")
_unsent: set[str] = set()


def prompt(task: str) -> None:
    """Send a task once the transaction commits. If it is lost, a sweep finds the same work."""
    transaction.on_commit(partial(_queue, task))


def _queue(task: str) -> None:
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
