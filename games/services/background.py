"""Prompting the worker."""

import logging

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def prompt(task: str) -> None:
    """Send a task once the transaction commits. If it is lost, a sweep finds the same work."""

    def send() -> None:
        try:
            current_app.send_task(task)
        except Exception as error:
            # The change is stored, so its sender must hear of success whatever the broker does.
            logger.warning("The broker did not take %s, so it waits for a sweep: %s", task, error)

    transaction.on_commit(send)
