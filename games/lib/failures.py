"""The kinds of failure: an outage, which passes, and a fault in one piece of work."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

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
    """A message was not delivered, but may be later. The text is fit for the channel's owner."""

    def __init__(self, cause: str, retry_after: timedelta | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class MessageRefused(DeliveryError):
    """The receiver said no, perhaps to this message alone. It is kept, and others go ahead."""


class MessageRejected(DeliveryError):
    """This message is not worth another attempt, though the next may get through."""


class ReceiverGone(DeliveryError):
    """The receiver says that its address is no more."""


class SenderError(DeliveryError):
    """The fault is in this installation's mail server or its settings, for the operator to mend."""


class SenderRefused(SenderError, MessageRefused):
    """The mail server said no, and only its words could tell whether to us or to this message."""
