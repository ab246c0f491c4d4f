"""Keeps `wait=` replies back until there is news, with no thread or connection for any of them."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import DatabaseError, close_old_connections

from config.bodies import Application, Message, Receive, Send
from games.notify.waiting import HEADER, Hold, Subject, current_marks

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.1
_HEADER = HEADER.lower().encode()


class Watcher:
    """One for each process. It reads the database, so it sees the moves of every other."""

    def __init__(self) -> None:
        self.is_closing = False
        self._waiting: dict[asyncio.Future[None], Hold] = {}
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._polling: asyncio.Task[None] | None = None

    def news_of(self, hold: Hold) -> asyncio.Future[None]:
        news = asyncio.get_running_loop().create_future()
        self._waiting[news] = hold
        news.add_done_callback(self._waiting.pop)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        return news

    def close(self) -> None:
        self.is_closing = True
        for news in self._waiting:
            news.cancel()

    async def _poll(self) -> None:
        while self._waiting:
            await asyncio.sleep(POLL_SECONDS)
            asked = dict(self._waiting)
            subjects = {hold.subject for hold in asked.values()}
            marks = await asyncio.wrap_future(self._thread.submit(_read_marks, subjects))
            for news, hold in asked.items():
                if marks.get(hold.subject) != hold.mark and not news.done():
                    news.set_result(None)


def _read_marks(subjects: set[Subject]) -> dict[Subject, str]:
    try:
        return current_marks(subjects)
    except DatabaseError as error:
        # With no marks everyone is woken, and the views report the fault.
        logger.warning("Waiting clients cannot be checked: %s", error)
        return {}
    finally:
        close_old_connections()


class HeldReplies:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.watcher = Watcher()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if b"wait=" not in scope["query_string"] or scope["method"] not in ("GET", "HEAD"):
            return await self.application(scope, receive, send)
        loop = asyncio.get_running_loop()
        arrived = loop.time()
        gone = asyncio.create_task(_disconnection(receive))
        try:
            reply, hold = await self._ask(scope)
            while hold and not self.watcher.is_closing:
                news = self.watcher.news_of(hold)
                left = arrived + hold.seconds - loop.time()
                await asyncio.wait([news, gone], timeout=left, return_when=asyncio.FIRST_COMPLETED)
                if news.cancel() or news.cancelled():
                    break
                reply, hold = await self._ask(scope)
        finally:
            gone.cancel()
        for message in reply:
            await send(message)
        return None

    async def _ask(self, scope: Message) -> tuple[list[Message], Hold | None]:
        reply: list[Message] = []

        async def no_body() -> Message:
            return {"type": "http.request", "body": b""}

        async def keep(message: Message) -> None:
            reply.append(message)

        await self.application(scope, no_body, keep)
        headers = reply[0]["headers"]
        reply[0]["headers"] = [(name, value) for name, value in headers if name != _HEADER]
        hold = dict(headers).get(_HEADER)
        return reply, hold and Hold.from_header(hold.decode())


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
