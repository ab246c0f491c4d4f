"""Answers `/news/`, on which every open page waits. It needs neither Django nor the database.

A page holds a signed token for each thing that it shows. The reply lists those that are stale, by
their places in the request.
"""

from urllib.parse import parse_qs

import orjson
from django.core.signing import BadSignature

from config.http.types import Application, Message, Receive, Send
from games.web.long_polling import HEADER, LongPoll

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
            polls = list(map(LongPoll.from_token, query["watch"][:MOST_WATCHED]))
            seconds = max(int(query["wait"][0]), 1)
        except (BadSignature, KeyError, ValueError):
            status, body = 400, orjson.dumps({"detail": "That is not what a page gave to watch."})
        else:
            changed = scope.get(CHANGED, set())
            stale = [n for n, poll in enumerate(polls) if not changed.isdisjoint(poll.versions)]
            status, body = 200, orjson.dumps({"stale": stale})
            if not stale:
                versions = dict(each for poll in polls for each in poll.versions.items())
                together = LongPoll(versions, seconds, max(poll.reader for poll in polls))
                headers.append((HEADER.lower().encode(), together.header.encode()))
        headers.append((b"content-length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": body})
