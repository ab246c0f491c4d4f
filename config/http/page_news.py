"""Answers `/news/`, on which every open page waits. It needs neither Django nor the database.

A page holds a signed token for each thing that it shows. The reply lists those that are stale, by
their places in the request.
"""

from urllib.parse import parse_qs

import orjson

from config.http.types import Application, Message, Receive, Send
from games.errors import Refusal
from games.web.long_polling import HEADER, LongPoll, read_token

PATH = "/news/"
MOST_WATCHED = 8
# The key of an ASGI scope that holds the subjects for which its request was woken.
CHANGED = "cardclub.changed"


class PageNewsMiddleware:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["path"] != PATH:
            return await self.application(scope, receive, send)
        headers = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]
        try:
            query = parse_qs(scope["query_string"].decode())
            readers, polls = zip(*map(read_token, query["watch"][:MOST_WATCHED]), strict=True)
            seconds = max(int(query["wait"][0]), 1)
        except (Refusal, KeyError, ValueError):
            status, body = 400, orjson.dumps({"detail": "That is not what a page gave to watch."})
        else:
            changed = scope.get(CHANGED, set())
            stale = [n for n, poll in enumerate(polls) if not changed.isdisjoint(poll.versions)]
            status, body = 200, orjson.dumps({"stale": stale})
            if not stale:
                together = LongPoll(
                    dict(v for poll in polls for v in poll.versions.items()), seconds
                )
                headers.append(
                    (HEADER.lower().encode(), f"{max(readers)};{together.header}".encode())
                )
        headers.append((b"content-length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": body})
