"""Runs Django in a pool of threads, none of which ever waits for a client.

An ordinary reply crosses from its thread to the event loop once. In a2wsgi's own bridge it
would cross five times, and a client that stopped reading would hold its thread.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.conf import settings

from config import disk
from config.http.hang_ups import GONE, stopping_when
from config.http.types import CHUNK_BYTES, STALL_SECONDS, Message, Send

IN_MEMORY_BYTES = 2 * CHUNK_BYTES


class RequestThreads:
    def __init__(self, wsgi: Callable[..., Any], count: int) -> None:
        self.wsgi, self.pool = wsgi, ThreadPoolExecutor(count, "request")

    async def __call__(self, scope: Any, body: IO[bytes], send: Send) -> None:
        loop, start = asyncio.get_running_loop(), {"type": "http.response.start"}
        backlog: Backlog | None = None
        gone = scope.get(GONE) or threading.Event()

        async def keep(part: bytes) -> None:
            nonlocal backlog
            backlog = backlog or Backlog(start, send, gone)
            backlog.add(part)

        def hand_over(part: bytes) -> None:
            asyncio.run_coroutine_threadsafe(keep(part), loop).result()

        def run() -> bytes | None:
            with stopping_when(gone):
                return self._run(scope, body, start, hand_over)
            return None

        try:
            if (last := await loop.run_in_executor(self.pool, run)) is None:
                return
            if backlog:
                await backlog.end_with(last)
            else:
                await send(start)
                await send({"type": "http.response.body", "body": last})
        finally:
            if backlog:
                backlog.close()

    def _run(
        self, scope: Any, body: Any, start: Message, hand_over: Callable[[bytes], None]
    ) -> bytes:
        """Fills in ``start``, and returns the reply's last part, which is usually all of it."""

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
            ]

        gathered = bytearray()
        with closing(self.wsgi(build_environ(scope, body), start_response)) as parts:
            for part in () if scope["method"] == "HEAD" else parts:
                gathered += part
                if len(gathered) >= CHUNK_BYTES:
                    hand_over(bytes(gathered))
                    gathered.clear()
        return bytes(gathered)


class Backlog:
    """The part of a reply that its client has yet to take. If it is cut short, so is the reply."""

    def __init__(self, start: Message, send: Send, gone: threading.Event) -> None:
        self._gone, self._size, self._sent = gone, 0, 0
        self._file = SpooledTemporaryFile(IN_MEMORY_BYTES, dir=str(settings.DATA_DIR))  # noqa: SIM115
        self._has_grown = asyncio.Event()
        self._is_whole = False
        self._sending = asyncio.create_task(self._send_all(start, send))

    def add(self, part: bytes) -> None:
        # The last of the disk is for moves.
        if self._size > IN_MEMORY_BYTES and not self._is_whole and disk.is_full(len(part)):
            self._discard()
        if not self._file.closed:
            try:
                if self._sent == self._size:
                    self._sent = self._size = 0
                    self._file.truncate(0)
                self._file.seek(self._size)
                self._size += self._file.write(part)
            except OSError:
                self._discard()
        self._has_grown.set()

    async def end_with(self, part: bytes) -> None:
        self._is_whole = True
        self.add(part)
        await self._sending

    def close(self) -> None:
        self._sending.cancel()
        self._discard()

    def _discard(self) -> None:
        self._gone.set()
        with suppress(OSError):
            self._file.close()

    async def _send_all(self, start: Message, send: Send) -> None:
        with suppress(OSError, TimeoutError):
            await asyncio.wait_for(send(start), STALL_SECONDS)
            while not self._file.closed:
                self._file.seek(self._sent)
                if (chunk := self._file.read(CHUNK_BYTES)) or self._is_whole:
                    part = {"type": "http.response.body", "body": chunk, "more_body": bool(chunk)}
                    await asyncio.wait_for(send(part), STALL_SECONDS)
                    if not chunk:
                        break
                    self._sent += len(chunk)
                else:
                    self._has_grown.clear()
                    await self._has_grown.wait()
        self._discard()
