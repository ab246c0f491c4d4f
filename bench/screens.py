"""A page that is open on a phone."""

import asyncio
import gzip
import html
import json
import re
from typing import Self
from urllib.parse import urlencode

from bench.client import Client

WAIT_SECONDS = 55


class Screen:
    """It asks for what live.js would."""

    def __init__(self, login: str, taps: Client, news: Client) -> None:
        csrf = login.partition("csrftoken=")[2].partition(";")[0]
        self.login = f"{login}\r\nX-CSRFToken: {csrf}\r\nAccept-Encoding: gzip"
        self.taps, self.news, self.path, self.page = taps, news, "", ""
        self.tapping, self.count_of_taps = asyncio.Lock(), 0
        self.watched: list[tuple[str, str]] = []
        """Each token, with the address of its part, if it has one."""

    @classmethod
    async def of(cls, port: int, login: str) -> Self:
        return cls(login, await Client.to(port), await Client.to(port))

    def found(self, attribute: str) -> list[str]:
        return list(map(html.unescape, re.findall(f'{attribute}="([^"]*)"', self.page)))

    async def load(self, client: Client, path: str, form: dict[str, str] | None = None) -> None:
        headers = self.login + f"\r\nCardclub-Page: {self.path}" * bool(self.page)
        headers += "".join(f"\r\nCardclub-Shown: {n}" for n in self.found("data-seen"))
        body = urlencode(form).encode() if form else None
        self.page = _text(await client.fetch(path, headers, body))
        self.watched = _watched_in(self.page)

    async def open(self, path: str) -> None:
        self.path, self.page = path, ""
        await self.load(self.taps, path)

    async def tap(self, move: str) -> float:
        """Its reply is the page, so the news of it needs no fetch."""
        async with self.tapping:
            await self.load(self.taps, f"{self.path}move/", {"move": move})
            self.count_of_taps += 1
        return self.taps.seconds

    async def hear_news(self, wait: int = WAIT_SECONDS) -> list[int]:
        query = urlencode({"wait": wait, "watch": [token for token, _ in self.watched]}, doseq=True)
        stale: list[int] = json.loads(await self.news.fetch(f"/news/?{query}", self.login))["stale"]
        return stale

    async def catch_up(self) -> None:
        """Waits for news, and fetches what has changed."""
        taps, stale = self.count_of_taps, await self.hear_news()
        async with self.tapping:
            if taps != self.count_of_taps:
                return
        if not all(self.watched[n][1] for n in stale):
            await self.load(self.news, self.path)
            return
        for n in stale:
            part = _text(await self.news.fetch(self.watched[n][1], self.login))
            (self.watched[n],) = _watched_in(part)

    async def keep_up(self) -> None:
        while self.found("data-status") != ["finished"]:
            await self.catch_up()
            await asyncio.sleep(0.25)


def _text(reply: bytes) -> str:
    return (gzip.decompress(reply) if reply.startswith(b"\x1f\x8b") else reply).decode()


def _watched_in(page: str) -> list[tuple[str, str]]:
    tags = re.findall('data-watch="([^"]+)"(?:[^>]*data-source="([^"]+)")?', page)
    return [(html.unescape(token), html.unescape(source)) for token, source in tags]
