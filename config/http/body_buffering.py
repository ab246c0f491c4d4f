"""Reads each request's body before Django sees it, so that a slow sender holds no thread."""

import re

from config.http.request_validation import MAX_BODY_BYTES, UPLOADS
from config.http.types import Application, Message, Receive, Send

FRAMING_HEADERS = (b"content-length", b"transfer-encoding")
_BOUNDARY = re.compile(rb"; *boundary=[^;]*", re.IGNORECASE)


class BodyBufferingMiddleware:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        scope = {**scope, "headers": list(map(_without_encodings, scope["headers"]))}
        if UPLOADS.fullmatch(scope["path"]):
            return await self.application(scope, receive, send)
        body = bytearray()
        # One byte past the limit is enough for Django to refuse the request.
        while len(body) <= MAX_BODY_BYTES:
            message = await receive()
            if message["type"] != "http.request":
                return None
            body += message["body"]
            if not message.get("more_body"):
                break

        async def receive_whole() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        # WSGI cannot read a chunked body, so state the length.
        headers = [header for header in scope["headers"] if header[0] not in FRAMING_HEADERS]
        headers.append((b"content-length", b"%d" % len(body)))
        return await self.application({**scope, "headers": headers}, receive_whole, send)


def _without_encodings(header: tuple[bytes, bytes]) -> tuple[bytes, bytes]:
    """All text is UTF-8. Django would use any codec that is named, and fail on some, unhandled."""
    name, value = header
    if name != b"content-type":
        return header
    return name, b"".join([value.partition(b";")[0], *_BOUNDARY.findall(value)[:1]])
