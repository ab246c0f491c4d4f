"""The mail server, which notices and password resets both use."""

import logging
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from games.lib.failures import DeliveryError

logger = logging.getLogger(__name__)


def is_configured() -> bool:
    return bool(settings.EMAIL_HOST)


def send_emails(emails: Sequence[EmailMessage]) -> None:
    if not is_configured():
        raise DeliveryError("This installation has no mail server.")
    try:
        # It connects even with nothing to send, so a dead mail server is always reported.
        with get_connection() as connection:
            connection.send_messages(emails)
    except (OSError, ValueError) as error:
        # The cause is for the operator: it may name their mail server or account.
        logger.warning("Mail was not sent: %r", error)
        raise DeliveryError("The mail server did not take the message.") from None
