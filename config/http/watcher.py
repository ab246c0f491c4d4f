"""Wakes one web process's waiting requests, when what they wait for has changed."""

import asyncio
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import Error

from config.db.connections import RETRY_SECONDS, drop_if_broken
from games.lib import news
from games.lib.news import Subject
from games.web.long_polling import LongPoll, current_versions

logger = logging.getLogger(__name__)

# Those who begin to wait are checked together, for what they missed on their way here.
NEWCOMERS_SECONDS = 0.2
# Everyone is, for news that was lost or never announced.
EVERYONE_SECONDS = 4
# A crowd that was woken all at once would keep the event loop from any move meanwhile.
BETWEEN_WAKES_SECONDS = 0.001

Waiter = asyncio.Future[set[Subject]]
"""Its result is the subjects that have changed."""


class Watcher:
    def __init__(self) -> None:
        self.is_closing = False
        # By subject and version, so that a crowd on one costs no more to check than one waiter.
        self._waiting: dict[Subject, dict[str, set[Waiter]]] = defaultdict(dict)
        self._polls: dict[Waiter, LongPoll] = {}
        self._to_check: set[Subject] = set()
        self._has_news = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._checking: asyncio.Task[None] | None = None

    def news_of(self, poll: LongPoll) -> Waiter:
        loop = asyncio.get_running_loop()
        waiter: Waiter = loop.create_future()
        self._polls[waiter] = poll
        for subject, version in poll.versions.items():
            self._waiting[subject].setdefault(version, set()).add(waiter)
        self._to_check.update(poll.versions)
        waiter.add_done_callback(self._forget)
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._keep_checking())
        return waiter

    def start_listening(self) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._listen, args=[loop], name="listener", daemon=True).start()

    def close(self) -> None:
        self.is_closing = True
        for waiter in self._polls:
            waiter.cancel()

    def _forget(self, waiter: Waiter) -> None:
        for subject, version in self._polls.pop(waiter).versions.items():
            versions = self._waiting[subject]
            versions[version].remove(waiter)
            if not versions[version]:
                del versions[version]
            if not versions:
                del self._waiting[subject]

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        has_warned = False
        while not self.is_closing:
            try:
                for subjects in news.listen():
                    has_warned = False
                    if awaited := [each for each in subjects if each in self._waiting]:
                        loop.call_soon_threadsafe(self._hear, awaited)
            except Exception as error:
                if not has_warned and not self.is_closing:
                    logger.warning("News cannot be heard, so it comes seconds late: %s", error)
                has_warned = True
            time.sleep(RETRY_SECONDS)

    def _hear(self, subjects: Iterable[Subject]) -> None:
        self._to_check.update(subjects)
        self._has_news.set()

    async def _keep_checking(self) -> None:
        checked_everyone = time.monotonic()
        while self._waiting:
            with suppress(TimeoutError):
                async with asyncio.timeout(NEWCOMERS_SECONDS):
                    await self._has_news.wait()
            self._has_news.clear()
            due, self._to_check = self._to_check, set()
            if time.monotonic() - checked_everyone > EVERYONE_SECONDS:
                due, checked_everyone = set(self._waiting), time.monotonic()
            if due:
                await self._check(due)

    async def _check(self, subjects: set[Subject]) -> None:
        # As they are now: someone who comes during the read may have a version newer than it.
        subjects = {each for each in subjects if each in self._waiting}
        asked = {version: each for each in subjects for version in self._waiting[each]}
        current = await asyncio.wrap_future(self._thread.submit(_read_versions, subjects))
        changed = defaultdict(set)
        for version in asked.keys() - current:
            for waiter in self._waiting.get(asked[version], {}).get(version, ()):
                changed[waiter].add(asked[version])
        for n, (waiter, own) in enumerate(changed.items()):
            waiter.get_loop().call_later(n * BETWEEN_WAKES_SECONDS, _wake, waiter, own)


def _wake(waiter: Waiter, changed: set[Subject]) -> None:
    if not waiter.done():
        waiter.set_result(changed)


def _read_versions(subjects: set[Subject]) -> set[str]:
    try:
        drop_if_broken()
        return current_versions(subjects)
    except Error as error:
        # With no versions everyone is woken, and the views report the fault.
        logger.warning("Waiting clients cannot be checked: %s", error)
        return set()
