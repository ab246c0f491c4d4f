"""The kinds of failure: an outage, which passes, and a fault in one piece of work."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

OUTAGE_ERRORS = (OperationalError, InterfaceError)


@contextmanager
def log_and_continue(work: str, instead: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Logs a fault and goes on, so that one broken row cannot stop a sweep of all the others."""
    try:
        yield
    except OUTAGE_ERRORS:
        raise
    except Exception:
        logger.exception("%s failed.", work)
        instead()


class DeliveryError(Exception):
    """A message was not delivered. The text is fit to show to the channel's owner."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status
