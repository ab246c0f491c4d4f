"""Reads each request's body before Django sees it, so that a slow sender holds no thread."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import IO

from config import disk
from config.http.arrivals import Arrivals
from config.http.hang_ups import watched
from config.http.request_validation import MAX_BODY_BYTES, REFUSAL, UPLOADS
from config.http.types import STALL_SECONDS, Message, Receive, Send
from games.errors import Refusal
from games.history.services.importing import upload_space
from games.history.services.importing.uploads import MAX_UPLOAD_BYTES, require_allowed_size
from games.lib.rate_limits import network_of

FRAMING_HEADERS = (b"content-length", b"transfer-encoding")
_CLOSE = (b"connection", b"close")
_BOUNDARY = re.compile(rb"; *boundary=[^;]*", re.IGNORECASE)


class SenderGoneError(Exception):
    """The client hung up, or sent nothing for too long."""


class BodyBufferingMiddleware:
    def __init__(self, application: Callable[[Message, IO[bytes], Send], Awaitable[None]]) -> None:
        self.application, self.arrivals = application, Arrivals()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        scope = {**scope, "headers": list(map(_without_encodings, scope["headers"]))}
        try:
            if scope["method"] != "POST" or not UPLOADS.fullmatch(scope["path"]):
                await _read(receive, (body := BytesIO()).write, MAX_BODY_BYTES)
                with watched(scope, receive) as scope:
                    await self._pass_on(scope, body, send)
            elif await self._may_upload(scope, send):
                await self._take_upload(scope, receive, send)
        except SenderGoneError:
            await send({"type": "http.response.start", "status": 408, "headers": [_CLOSE]})
            await send({"type": "http.response.body", "body": b""})

    async def _may_upload(self, scope: Message, send: Send) -> bool:
        """Whoever may not list a club's imports gets that refusal, before sending a file."""
        status = 0

        async def send_if_refused(message: Message) -> None:
            nonlocal status
            if (status := message.get("status", status)) != 200:
                await send(message)

        listing = {**scope, "method": "GET", "query_string": b""}
        await self._pass_on(listing, BytesIO(), send_if_refused)
        return status == 200

    async def _take_upload(self, scope: Message, receive: Receive, send: Send) -> None:
        size = int(dict(scope["headers"]).get(b"content-length", 0))
        address = network_of(scope["client"][0]) if scope.get("client") else ""
        try:
            require_allowed_size(size)
            if not self.arrivals.has_room_for(size):
                raise upload_space.no_room()
            with self.arrivals.receiving(address) as arrival:
                await _read(receive, partial(self.arrivals.add, arrival), MAX_UPLOAD_BYTES)
                arrival.is_whole = True
                return await self._pass_on(scope, arrival.file, send)
        except Refusal as error:
            refusal = error
        except OSError:
            refusal = disk.refusal()
        return await self._pass_on({**scope, REFUSAL: refusal}, BytesIO(), send)

    async def _pass_on(self, scope: Message, body: IO[bytes], send: Send) -> None:
        size = body.tell()
        body.seek(0)

        # WSGI cannot read a chunked body, so state the length.
        headers = [header for header in scope["headers"] if header[0] not in FRAMING_HEADERS]
        headers.append((b"content-length", b"%d" % size))
        await self.application({**scope, "headers": headers}, body, send)


async def _read(receive: Receive, keep: Callable[[bytes], object], most: int) -> None:
    """It stops just past the limit, which is enough for Django to refuse the request."""
    has_more, size = True, 0
    while has_more and size <= most:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                message = await receive()
        except TimeoutError:
            raise SenderGoneError from None
        if message["type"] != "http.request":
            raise SenderGoneError
        keep(message["body"])
        size += len(message["body"])
        has_more = message.get("more_body", False)


def _without_encodings(header: tuple[bytes, bytes]) -> tuple[bytes, bytes]:
    """All text is UTF-8. Django would use any codec that is named, and fail on some, unhandled."""
    name, value = header
    if name != b"content-type":
        return header
    return name, b"".join([value.partition(b";")[0], *_BOUNDARY.findall(value)[:1]])
