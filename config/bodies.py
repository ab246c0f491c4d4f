"""Reads each request's body before Django sees it, so that a slow sender holds no thread."""

from config.handlers import Application, Message, Receive, Send
from config.screening import MAX_BODY_BYTES, UPLOADS

FRAMING_HEADERS = (b"content-length", b"transfer-encoding")


class BufferedBodies:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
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
