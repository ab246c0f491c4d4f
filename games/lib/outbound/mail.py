"""Writes and sends email, for notices, confirmations and password resets."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import closing
from email.header import Header
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from games.lib.failures import SenderError
from games.lib.outbound import smtp
from games.lib.outbound.hostnames import public_domain
from games.lib.signals import mail_failed

logger = logging.getLogger(__name__)

LONGEST_LINE = 998


class _Email(EmailMessage):
    def message(self, **options: Any) -> Any:
        written = super().message(**options)
        # Mail programs miss a link or an id in a header that is folded at 78 characters.
        written.policy = written.policy.clone(max_line_length=LONGEST_LINE)
        if "=?" in self.subject:
            # A player's text that looks like an encoded word must not be decoded as one.
            written.replace_header("Subject", Header(str(self.subject), "utf-8").encode())
        return written


def is_configured() -> bool:
    return bool(settings.EMAIL_HOST)


def write_email(
    to: str,
    subject: str,
    template: str,
    context: Mapping[str, object],
    *,
    id: str = "",
    headers: Mapping[str, str] | None = None,
) -> EmailMessage:
    """An email that may be sent again needs an ``id``, by which a second copy is known."""
    standard = {
        "Auto-Submitted": "auto-generated",
        "Message-ID": f"<{id or uuid4().hex}@{public_domain() or 'cardclub.invalid'}>",
    }
    body = render_to_string(template, dict(context))
    return _Email(subject, body, to=[to], headers={**standard, **(headers or {})})


def send_emails(emails: Sequence[EmailMessage]) -> None:
    """For those that nobody will try again, so the operator hears at once of a fault of theirs."""
    try:
        hand_over(emails)
    except SenderError:
        if is_configured():
            mail_failed.send_robust(None)
        raise


def hand_over(emails: Sequence[EmailMessage]) -> None:
    """Raises ``DeliveryError``. The server's own words go only to the operator's log."""
    if not is_configured():
        raise SenderError("This installation has no mail server.")
    with closing(smtp.Backend()) as server:
        try:
            # It connects even with nothing to send, so a dead mail server is always reported.
            server.open()
        except (OSError, ValueError) as error:
            logger.warning("The mail server cannot be used: %r", error)
            raise SenderError("The mail server did not take the message.") from None
        try:
            server.send_messages(emails)
        except (OSError, ValueError) as error:
            logger.warning("Mail was not sent: %r", error)
            raise smtp.failure_of(error) from None
