"""Limits on slow requests, so that they never have more than a few of a web process's threads."""

import threading
from dataclasses import dataclass, field

from django.conf import settings
from django.core.signals import request_finished, request_started
from django.dispatch import receiver

from games.errors import Code, Refusal

RETRY_SECONDS = 10
# So that a download still ends on a server that is never idle.
LONGEST_GIVING_WAY_SECONDS = 0.25

_change = threading.Condition()
_quick: set[int] = set()
"""The threads that are serving a request, and hold no slot."""


@dataclass(frozen=True)
class Slots:
    what: str
    most: int
    most_for_one: int
    holders: dict[int, object] = field(default_factory=dict)
    """By thread, since one thread serves a request from its start to its last byte."""

    def take(self, who: object) -> None:
        """Holds one until the request ends, or refuses it."""
        thread = threading.get_ident()
        with _change:
            self.holders.pop(thread, None)
            others = list(self.holders.values())
            has_enough = settings.RATE_LIMITS and others.count(who) >= self.most_for_one
            if has_enough or len(others) >= self.most:
                detail = f"Too many {self.what} are under way: try again in a moment."
                raise Refusal(Code.TOO_MANY_WAITING, detail, retry_after=RETRY_SECONDS)
            self.holders[thread] = who
            _quick.discard(thread)


DOWNLOADS = Slots("downloads", most=3, most_for_one=2)
TEST_NOTICES = Slots("test notices", most=3, most_for_one=1)


def give_way() -> None:
    """Lets quick requests finish. Beside a busy thread, each query waits for the interpreter."""
    with _change:
        _change.wait_for(lambda: not _quick, LONGEST_GIVING_WAY_SECONDS)


@receiver(request_started)
def _begin(**signal: object) -> None:
    _quick.add(threading.get_ident())


@receiver(request_finished)
def _end(**signal: object) -> None:
    thread = threading.get_ident()
    with _change:
        for slots in (DOWNLOADS, TEST_NOTICES):
            slots.holders.pop(thread, None)
        _quick.discard(thread)
        if not _quick:
            _change.notify_all()
