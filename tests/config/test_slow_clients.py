"""A client that stalls, sending or reading, holds none of Django's threads."""

import asyncio
import threading
from contextlib import ExitStack
from io import BytesIO

import pytest

from config import disk
from config.http import arrivals, body_buffering, threads
from config.http.hang_ups import GONE
from config.http.request_validation import REFUSAL
from games.errors import Refusal
from games.history.services.importing import upload_space

UPLOAD = {"method": "POST", "path": "/api/v1/clubs/oak/imports/", "headers": []}
PIECE = bytes(range(256)) * 400


def upload(*messages, listing_status=200, headers=()):
    """Returns the requests that reached Django, with their bodies, and the client's status."""
    reached, sent, unsent = [], [], list(messages)

    async def django(scope, body, send):
        refusal = scope.get(REFUSAL)
        reached.append((scope["method"], body.read(), refusal and refusal.code.status))
        status = listing_status if scope["method"] == "GET" else 201
        await send({"type": "http.response.start", "status": status})
        await send({"type": "http.response.body", "body": b""})

    async def receive():
        return {"type": "http.request", **unsent.pop(0)} if unsent else await asyncio.Future()

    async def send(message):
        sent.append(message)

    server = body_buffering.BodyBufferingMiddleware(django)
    asyncio.run(server({**UPLOAD, "headers": list(headers)}, receive, send))
    return reached[1:], sent[0]["status"]


def test_an_upload_reaches_django_only_when_it_is_whole(monkeypatch):
    monkeypatch.setattr(body_buffering, "STALL_SECONDS", 0.01)
    start = [{"body": PIECE, "more_body": True}] * 4
    assert upload(*start, {"body": b"end"}) == ([("POST", PIECE * 4 + b"end", None)], 201)
    assert upload(*start) == ([], 408)


def test_an_upload_is_refused_before_it_is_read(monkeypatch):
    assert upload(listing_status=403) == ([], 403)
    assert upload(headers=[(b"content-length", b"%d" % 2**30)])[0] == [("POST", b"", 413)]
    monkeypatch.setattr(upload_space, "KEPT_FREE_BYTES", 2**62)
    assert upload(headers=[(b"content-length", b"10")])[0] == [("POST", b"", 503)]


def test_an_upload_that_states_no_size_is_stopped_at_the_cap(monkeypatch):
    monkeypatch.setattr(arrivals, "MAX_ARRIVING_BYTES", 3 * len(PIECE))
    assert upload(*[{"body": PIECE, "more_body": True}] * 4)[0] == [("POST", b"", 503)]


def test_the_address_that_holds_most_is_cut_off_to_let_another_arrive(monkeypatch):
    monkeypatch.setattr(arrivals, "MAX_ARRIVING_BYTES", 10)
    shared = arrivals.Arrivals()
    with ExitStack() as stack:
        small = [stack.enter_context(shared.receiving("stranger")) for _ in range(5)]
        for each in small:
            shared.add(each, b"..")
        with shared.receiving("club") as own:
            for _ in range(4):
                shared.add(own, b".")
            assert own.file.tell() == 4
        cut_off = [each for each in small if each.file.closed]
        assert len(cut_off) == 2
        with pytest.raises(Refusal, match="no room"):
            shared.add(cut_off[0], b".")
    with shared.receiving("club") as own:
        shared.add(own, b"." * 10)


@pytest.mark.parametrize("reads_at_last", [True, False])
def test_django_hands_over_a_whole_download_before_its_client_reads(monkeypatch, reads_at_last):
    monkeypatch.setattr(threads, "STALL_SECONDS", 30 if reads_at_last else 0.01)
    taken = []

    def django(environ, start_response):
        start_response("200 OK", [])
        yield from [PIECE] * 20

    server = threads.RequestThreads(django, 1)

    async def send(message):
        # The only thread runs this, so it must be free by now.
        await (asyncio.wrap_future(server.pool.submit(int)) if reads_at_last else asyncio.Future())
        taken.append(message)

    asyncio.run(server({**UPLOAD, "query_string": b"", "http_version": "1.1"}, BytesIO(), send))
    assert b"".join(each["body"] for each in taken[1:]) == PIECE * 20 * reads_at_last
    assert [each["more_body"] for each in taken[-1:]] == [False] * reads_at_last


def test_a_slow_reader_does_not_get_the_last_of_the_disk(monkeypatch):
    monkeypatch.setattr(disk, "SPARE_BYTES", 2**62)
    scope = {**UPLOAD, "query_string": b"", "http_version": "1.1", GONE: threading.Event()}

    def django(environ, start_response):
        start_response("200 OK", [])
        yield from [PIECE] * 20
        stopped.append(scope[GONE].is_set())

    async def send(message):
        await asyncio.sleep(0.2)
        taken.append(message.get("more_body", True))

    stopped, taken = [], []
    asyncio.run(threads.RequestThreads(django, 1)(scope, BytesIO(), send))
    assert (stopped, all(taken)) == ([True], True), "It must not look whole."
