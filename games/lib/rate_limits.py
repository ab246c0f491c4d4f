"""Rate limits. Count outside any transaction, since a refusal would roll the count back."""

import logging
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_network
from math import ceil

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.errors import Code, Refusal
from games.lib.snapshots import outside_snapshot
from games.models import Usage

logger = logging.getLogger(__name__)

ZERO, MINUTE, HOUR = timedelta(), timedelta(minutes=1), timedelta(hours=1)
MAX_UNSTORED_KEYS = 10_000

_unstored: Counter[tuple[str, object]] = Counter()
_unstored_lock = threading.Lock()


@dataclass(frozen=True)
class RateLimit:
    """The most uses of one thing that one person or network may make in a window of time."""

    what: str
    most: int
    window: timedelta
    """It opens with the first use."""
    step: int = 1
    """A process stores its count once in this many uses, so that most requests write nothing."""

    def count(self, who: object) -> None:
        """Count one use, or refuse it."""
        if not settings.RATE_LIMITS:
            return
        with _unstored_lock:
            if len(_unstored) > MAX_UNSTORED_KEYS:
                _unstored.clear()
            _unstored[self.what, who] += 1
            if _unstored[self.what, who] < self.step:
                return
            del _unstored[self.what, who]
        try:
            self._store(self._key(who))
        except Refusal:
            # So that each later use asks the database too, until the window ends.
            with _unstored_lock:
                _unstored[self.what, who] = self.step
            raise

    @contextmanager
    def on_failure(self, who: object) -> Iterator[None]:
        """Count a use only if the block raises. It is counted first, so a burst gains nothing."""
        self.count(who)
        yield
        if settings.RATE_LIMITS:
            with outside_snapshot():
                Usage.objects.filter(key=self._key(who), count__gt=0).update(count=F("count") - 1)

    def _key(self, who: object) -> str:
        return salted_hmac(self.what, ascii(who), algorithm="sha256").hexdigest()[:32]

    def _store(self, key: str) -> None:
        # Asked once without the lock, so that a flood of refusals holds up no move.
        self._require_room(Usage.objects.filter(key=key).first())
        with outside_snapshot(), transaction.atomic():
            now = timezone.now()
            usage, _ = Usage.objects.select_for_update().get_or_create({"ends_at": now}, key=key)
            self._require_room(usage)
            if usage.ends_at <= now:
                usage.count, usage.ends_at = 0, now + self.window
            usage.count += self.step
            usage.save()
        if usage.count >= self.most:
            logger.warning("Someone has reached the limit on %s.", self.what)

    def _require_room(self, usage: Usage | None) -> None:
        if usage and usage.count >= self.most and (left := usage.ends_at - timezone.now()) > ZERO:
            wait = f"{ceil(left / MINUTE)} minutes" if left > MINUTE else "a minute"
            wait = f"{ceil(left / HOUR)} hours" if left > HOUR else wait
            detail = f"There have been too many {self.what}: try again in {wait}."
            raise Refusal(Code.TOO_FAST, detail, retry_after=ceil(left.total_seconds()))


# A whole room may share one address, so a limit on an address leaves room for all their slips.
SIGN_UPS = RateLimit("sign-ups from your network", 100, HOUR)
FIRST_GAMES = RateLimit("games without an account from your network", 30, HOUR)
LOGINS = RateLimit("logins from your network", 300, 15 * MINUTE)
WRONG_PASSWORDS = RateLimit("wrong passwords for this name from here", 10, 15 * MINUTE)
WRONG_PASSWORDS_ANYWHERE = RateLimit("wrong passwords for this name", 100, HOUR)
RESETS = RateLimit("password resets from your network", 60, HOUR)
RESETS_OF_ONE = RateLimit("password resets for this account", 5, HOUR)
CONFIRMATIONS = RateLimit("confirmation emails", 5, HOUR)
CONFIRMATIONS_TO_ONE = RateLimit("confirmation emails to this address", 5, 24 * HOUR)
WRONG_INVITES = RateLimit("wrong invite codes from your network", 150, 15 * MINUTE)
OWN_WRONG_INVITES = RateLimit("wrong invite codes", 20, 15 * MINUTE)
TEST_NOTICES = RateLimit("test notices", 20, 15 * MINUTE)
MESSAGES = RateLimit("messages", 20, MINUTE)
HINTS = RateLimit("hints", 30, MINUTE)
ANSWERS = RateLimit("answers", 60, MINUTE)
DOWNLOADS = RateLimit("downloads", 30, 15 * MINUTE)
WRITES = RateLimit("moves and changes", 3_000, MINUTE, step=50)
READS = RateLimit("requests", 12_000, MINUTE, step=200)
PAGES = RateLimit("pages", 1_200, MINUTE, step=40)


def network_of(address: str) -> str:
    """An IPv6 customer has a whole /64, so that counts as one address."""
    with suppress(ValueError):
        mapped = IPv6Address(address).ipv4_mapped
        return str(mapped or ip_network((address, 64), strict=False))
    return address


def client_network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def count_request(request: HttpRequest) -> None:
    is_api = request.path.startswith("/api/")
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        WRITES.count(request.user.pk or client_network(request))
    elif is_api or request.path.endswith("/"):
        (READS if is_api else PAGES).count(request.user.pk or client_network(request))
    else:
        # A script or an image. Asking who wants it would make it vary with their cookies.
        READS.count(client_network(request))


def delete_ended_windows() -> None:
    Usage.objects.filter(ends_at__lt=timezone.now()).delete()
