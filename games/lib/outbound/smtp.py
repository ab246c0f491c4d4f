"""The conversation with the mail server, and whose fault it is when the server says no."""

import re
import smtplib
from contextlib import suppress
from typing import Any

from django.core.mail.backends.smtp import EmailBackend

from games.lib.failures import (
    DeliveryError,
    MessageRefused,
    MessageRejected,
    ReceiverGone,
    SenderError,
    SenderRefused,
)
from games.lib.outbound.hostnames import public_domain

# A server may scan a message at length before it answers, and keep it though we hang up.
VERDICT_SECONDS = 60
START_MESSAGE = 354

# The status codes are those of RFC 3463. Some servers send none, and then only the words tell.
_DEAD_MAILBOX = re.compile(r"5\.(1\.(1|2|3|6|10)|2\.1)\b")
_MAILBOX_TROUBLE = re.compile(r"[45]\.2\.[0-9]+\b")
_OUR_FAULT = re.compile(r"^5\.(1\.[78]|7\.)|relay|sender|auth|helo|ehlo|tls")
_DEAD_MAILBOX_WORDS = re.compile(r"no such|unknown|not exist|not found|mailbox unavailable")


class _Client(smtplib.SMTP):
    _awaits_verdict = False

    def ehlo(self, name: str = "") -> tuple[int, bytes]:
        """Greets with a public name, or else this end's address (RFC 5321, 4.1.4)."""
        if self.sock:
            address = self.sock.getsockname()[0]
            literal = f"[IPv6:{address}]" if ":" in address else f"[{address}]"
            self.local_hostname = public_domain() or literal
        return super().ehlo(name)

    def getreply(self) -> tuple[int, bytes]:
        if self.sock:
            self.sock.settimeout(VERDICT_SECONDS if self._awaits_verdict else self.timeout)
        try:
            code, text = super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            if self._awaits_verdict and isinstance(error.__context__, TimeoutError):
                # It has the whole message, so each further attempt would be one more copy.
                raise MessageRejected("The mail server never said if it took it.") from None
            raise
        self._awaits_verdict = code == START_MESSAGE
        return code, text


class _SecureClient(_Client, smtplib.SMTP_SSL):
    pass


class Backend(EmailBackend):
    @property
    def connection_class(self) -> Any:
        return _SecureClient if self.use_ssl else _Client

    def close(self) -> None:
        # What the server has taken stays sent, however it says goodbye.
        with suppress(OSError):
            super().close()


def failure_of(error: Exception) -> DeliveryError:
    """Sorts an error in sending one message. It is ours, unless the server blames the mailbox."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        address, (code, reply) = next(iter(error.recipients.items()))
        words = reply.decode(errors="replace").lower().replace(address.lower(), "")
        if _is_gone(code, words):
            return ReceiverGone("The mail server says that the address does not exist.")
        if _MAILBOX_TROUBLE.match(words):
            return MessageRefused(f"The mailbox did not take the message: it answered {code}.")
        return _refusal(code)
    if isinstance(error, smtplib.SMTPDataError):
        return _refusal(error.smtp_code)
    if isinstance(error, ValueError):
        return MessageRejected("No email can be written to that address.")
    return SenderError("The mail server did not take the message.")


def _is_gone(code: int, words: str) -> bool:
    if code >= 500 and _DEAD_MAILBOX.match(words):
        return True
    # Many servers keep back their objection to the sender until a recipient is named.
    is_about_recipient = code in (550, 551, 553) and not _OUR_FAULT.search(words)
    return is_about_recipient and bool(_DEAD_MAILBOX_WORDS.search(words))


def _refusal(code: int) -> SenderError:
    kind = SenderRefused if code >= 500 else SenderError
    return kind(f"The mail server did not take the message: it answered {code}.")
