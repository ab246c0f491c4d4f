"""Takes a long reply from Django as fast as it comes, so that a slow reader holds no thread."""

import asyncio
import os
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from django.conf import settings

from config.http.types import CHUNK_BYTES, STALL_SECONDS, Application, Message, Receive, Send

# The server takes this much without waiting for the client.
SENT_DIRECTLY = 64 * 1024


class ReplyBufferingMiddleware:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        size, backlog = 0, None

        async def send_or_keep(message: Message) -> None:
            nonlocal size, backlog
            size += len(message.get("body", b""))
            if size <= SENT_DIRECTLY:
                await send(message)
            else:
                backlog = backlog or Backlog(send)
                backlog.add(message)

        try:
            await self.application(scope, receive, send_or_keep)
            if backlog:
                await backlog.sending
        finally:
            if backlog:
                backlog.close()


class Backlog:
    """The part of a reply that its client has yet to take. If it is cut short, so is the reply."""

    def __init__(self, send: Send) -> None:
        self._file = SpooledTemporaryFile(CHUNK_BYTES, dir=str(settings.DATA_DIR))  # noqa: SIM115
        self._has_grown = asyncio.Event()
        self._is_whole = False
        self.sending = asyncio.create_task(self._send_all(send))

    def add(self, message: Message) -> None:
        """It never raises, since Django's thread would then wait for ever to hand over more."""
        if not self._file.closed:
            try:
                self._file.seek(0, os.SEEK_END)
                self._file.write(message["body"])
            except OSError:
                self._discard()
        self._is_whole = not message.get("more_body")
        self._has_grown.set()

    def close(self) -> None:
        self.sending.cancel()
        self._discard()

    def _discard(self) -> None:
        with suppress(OSError):
            self._file.close()

    async def _send_all(self, send: Send) -> None:
        sent = 0
        with suppress(OSError, TimeoutError):
            while not self._file.closed:
                self._file.seek(sent)
                if (chunk := self._file.read(CHUNK_BYTES)) or self._is_whole:
                    part = {"type": "http.response.body", "body": chunk, "more_body": bool(chunk)}
                    await asyncio.wait_for(send(part), STALL_SECONDS)
                    if not chunk:
                        break
                    sent += len(chunk)
                else:
                    self._has_grown.clear()
                    await self._has_grown.wait()
        self._discard()
