"""Has live pages refresh one at a time, so that a crowd of them does not slow a player's tap."""

import asyncio
from contextlib import suppress

from config.http.round_trips import PAGE_HEADER
from config.http.types import Application, Message, Receive, Send

# So that a slow page holds up the others only so long.
PATIENCE_SECONDS = 2
_HEADER = PAGE_HEADER.lower().encode()


class RefreshQueueMiddleware:
    """Python shares its time among all threads, so ten at once are each ten times as slow."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self._last_is_ready = asyncio.Event()
        self._last_is_ready.set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET" or _HEADER not in dict(scope["headers"]):
            return await self.application(scope, receive, send)
        ahead, is_ready = self._last_is_ready, asyncio.Event()
        self._last_is_ready = is_ready

        async def let_next_in_and_send(message: Message) -> None:
            is_ready.set()
            await send(message)

        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(ahead.wait(), PATIENCE_SECONDS)
            return await self.application(scope, receive, let_next_in_and_send)
        finally:
            is_ready.set()
