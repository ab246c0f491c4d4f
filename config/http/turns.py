"""Has the readers of one kind of page take turns, so that a crowd of them holds up nobody else.

Python shares its time among all threads, so beside ten pages at once a move is ten times as slow.
"""

import asyncio
from weakref import WeakValueDictionary

from django.conf import settings

from config.http.types import Application, Message, Receive, Send

# So that one slow reply holds up its kind only so long.
LONGEST_TURN_SECONDS = 1


class TurnsMiddleware:
    def __init__(self, application: Application) -> None:
        self.application = application
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if (kind := _kind_of(scope)) is None:
            return await self.application(scope, receive, send)
        turn = self._turns.setdefault(kind, asyncio.Lock())
        await turn.acquire()
        ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        ended.add_done_callback(lambda _: turn.release())
        overdue = asyncio.get_running_loop().call_later(LONGEST_TURN_SECONDS, ended.cancel)

        async def let_next_in_and_send(message: Message) -> None:
            ended.cancel()
            await send(message)

        try:
            return await self.application(scope, receive, let_next_in_and_send)
        finally:
            ended.cancel()
            overdue.cancel()


def _kind_of(scope: Message) -> str | None:
    """The last part of its path: `review` for all reviews, and a match's id for that table."""
    path: str = scope["path"]
    is_a_program = path.startswith("/api/") and b"authorization" in dict(scope["headers"])
    is_cheap = path.startswith(settings.STATIC_URL) or path in settings.HEALTH_PATHS
    if scope["method"] not in ("GET", "HEAD") or is_a_program or is_cheap:
        return None
    return path.rstrip("/").rpartition("/")[2]
