"""Keeps `wait=` replies back until there is news, with no thread or connection for any of them."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings

from config.http.hang_ups import disconnection
from config.http.page_news import CHANGED
from config.http.types import Application, Message, Receive, Send
from config.http.watcher import Watcher
from games.errors import Code, Refusal
from games.lib.news import Subject
from games.lib.rate_limits import network_of
from games.web.long_polling import HEADER, LongPoll
from games.web.problems import problem_response

MAX_HELD = 10_000
MAX_HELD_FOR_AN_ADDRESS = 1_000
MAX_HELD_FOR_A_PLAYER = 64
_HEADER = HEADER.lower().encode()

Limits = dict[str, int]
"""The most that may be held, by whom a request counts against."""


class LongPollingMiddleware:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.watcher = Watcher()
        self._held: Counter[str] = Counter()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if b"wait=" not in scope["query_string"] or scope["method"] not in ("GET", "HEAD"):
            return await self.application(scope, receive, send)
        arrived = asyncio.get_running_loop().time()
        reply, poll = await self._ask(scope, receive, send)
        limits = _limits_on(scope, poll.reader) if poll else {}
        if any(self._held[who] >= most for who, most in limits.items()):
            reply = _as_refusal(reply[0])
        elif poll:
            gone = asyncio.create_task(disconnection(receive))
            with self._holding_for(limits):
                try:
                    while poll and (news := await self._news(poll, gone, arrived + poll.seconds)):
                        reply, poll = await self._ask({**scope, CHANGED: news}, receive, send)
                finally:
                    gone.cancel()
        for message in reply:
            await send(message)
        return None

    @contextmanager
    def _holding_for(self, limits: Limits) -> Iterator[None]:
        self._held.update(limits.keys())
        try:
            yield
        finally:
            for who in limits:
                self._held[who] -= 1
                if not self._held[who]:
                    del self._held[who]

    async def _news(self, poll: LongPoll, gone: asyncio.Task[None], until: float) -> set[Subject]:
        if self.watcher.is_closing:
            return set()
        news, left = self.watcher.news_of(poll), until - asyncio.get_running_loop().time()
        either: list[asyncio.Future[Any]] = [news, gone]
        await asyncio.wait(either, timeout=left, return_when=asyncio.FIRST_COMPLETED)
        return set() if news.cancel() or news.cancelled() else news.result()

    async def _ask(
        self, scope: Message, receive: Receive, send: Send
    ) -> tuple[list[Message], LongPoll | None]:
        """A reply that asks to be held is returned. Any other is sent on as it comes."""
        kept: list[Message] = []
        poll, has_read = None, False

        async def no_body() -> Message:
            nonlocal has_read
            if has_read:
                return await receive()
            has_read = True
            return {"type": "http.request", "body": b""}

        async def keep_or_send(message: Message) -> None:
            nonlocal poll
            if asked := dict(message.get("headers", ())).get(_HEADER):
                poll = LongPoll.from_header(asked.decode())
                message["headers"] = [each for each in message["headers"] if each[0] != _HEADER]
            if poll:
                kept.append(message)
            else:
                await send(message)

        await self.application(scope, no_body, keep_or_send)
        return kept, poll


def _limits_on(scope: Message, player: int) -> Limits:
    """Those at one address who are not logged in count as one player."""
    if not settings.RATE_LIMITS:
        return {"everyone": MAX_HELD}
    address = network_of(scope["client"][0]) if scope["client"] else ""
    return {
        "everyone": MAX_HELD,
        address: MAX_HELD_FOR_AN_ADDRESS,
        f"player {player or address}": MAX_HELD_FOR_A_PLAYER,
    }


def _as_refusal(start: Message) -> list[Message]:
    """It keeps the reply's other headers, so that a page of another origin may read it."""
    detail = "Too many requests are waiting already: ask again in a while, or without `wait`."
    problem = problem_response(Refusal(Code.TOO_MANY_WAITING, detail, retry_after=10))
    problem["Content-Length"] = len(problem.content)
    own = {name.lower().encode(): value.encode() for name, value in problem.items()}
    headers = [*(each for each in start["headers"] if each[0] not in own), *own.items()]
    return [
        {**start, "status": problem.status_code, "headers": headers},
        {"type": "http.response.body", "body": problem.content},
    ]
