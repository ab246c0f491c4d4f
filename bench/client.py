"""An HTTP client that does next to nothing, since it shares the machine with what it measures."""

import asyncio
import json
import time
from typing import Any, Self


class Client:
    """One connection, kept open."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._address = writer.get_extra_info("peername")
        self.seconds = 0.0
        """What the last request took."""

    @classmethod
    async def to(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    def close(self) -> None:
        self._writer.close()

    async def get(self, path: str, token: str = "") -> Any:
        return json.loads(await self.fetch(f"/api/v1{path}", f"Authorization: Bearer {token}"))

    async def post(self, path: str, body: object = None, token: str = "", method: str = "") -> Any:
        login, sent = f"Authorization: Bearer {token}", json.dumps(body).encode()
        return json.loads(await self.fetch(f"/api/v1{path}", login, sent, method) or "null")

    async def fetch(
        self, path: str, login: str, body: bytes | None = None, method: str = ""
    ) -> bytes:
        if self._reader.at_eof():
            # The server closes one that has lain idle.
            self._writer.close()
            self._reader, self._writer = await asyncio.open_connection(*self._address)
        began = time.perf_counter()
        self.send(path, login, body, method)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0] or 0)
        reply = await self._reader.readexactly(length)
        self.seconds = time.perf_counter() - began
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{path} was refused: {head[:12]!r} {reply[:300]!r}")
        return reply

    def send(self, path: str, login: str, body: bytes | None = None, method: str = "") -> None:
        method = method or ("GET" if body is None else "POST")
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{login}"
        if body is not None:
            kind = "json" if path.startswith("/api/") else "x-www-form-urlencoded"
            head += f"\r\nContent-Type: application/{kind}\r\nContent-Length: {len(body)}"
        self._writer.write(f"{head}\r\n\r\n".encode() + (body or b""))

    async def is_unanswered(self) -> bool:
        try:
            await asyncio.wait_for(self._reader.read(1), 0.01)
        except TimeoutError:
            return True
        return False
