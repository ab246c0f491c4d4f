"""What this installation calls itself, to mail servers and push services."""

import re
from email.utils import parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.encoding import punycode

# A name with no dot, an IP address, or a name that is kept for private networks and examples.
_LOCAL = re.compile(r"[^.]*|.*\.([0-9]+|arpa|example|home|internal|invalid|lan|local\w*|test)")


def public_site_host() -> str | None:
    return _if_public(urlsplit(settings.SITE_URL).hostname or "")


def public_sender() -> str | None:
    """Returns the address that emails come from, unless its domain means nothing elsewhere."""
    mailbox, _, domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")
    return f"{mailbox}@{public}" if (public := _if_public(domain)) else None


def public_domain() -> str | None:
    return public_site_host() or (public_sender() or "").rpartition("@")[2] or None


def _if_public(name: str) -> str | None:
    name = name.lower().strip(".[]")
    return None if _LOCAL.fullmatch(name) else punycode(name)
