"""Only a few downloads run at once, and each stops when its client goes."""

import asyncio
import threading
import time
from contextlib import contextmanager

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connection

from config.http.body_buffering import BodyBufferingMiddleware
from config.http.long_polling import LongPollingMiddleware
from config.http.threads import RequestThreads
from games.history.selectors import exports
from games.lib import slots
from tests.figures.helpers import analysed
from tests.people import ok, problem
from tests.records import season_of

pytestmark = pytest.mark.django_db(transaction=True)

FILES = ["archive/", "results.csv", "results.xlsx", "moves.csv?game=gazump"]
# It finds no match, and so sends nothing while it looks. And `wait` takes another way in.
# The name of its season takes it through the middleware of long polls.
SILENT = "moves.csv?game=gazump&players=8&season=wait=1"
MATCHES = 4


@pytest.fixture
def request_for(club, ada, monkeypatch):
    """Asks the web application. Returns what it sent, and how many batches it read."""
    club.seasons.create(name="wait=1", first_day="2024-01-01", last_day="2024-12-31")
    analysed(club, season_of("gazump", MATCHES))
    django, batches = RequestThreads(get_wsgi_application(), 1), exports._batches
    server = LongPollingMiddleware(BodyBufferingMiddleware(django))

    async def ask(file, method="GET", *, hangs_up=False):
        path, _, query = f"/api/v1/clubs/oak/{file}".partition("?")
        scope = {"method": method, "path": path, "query_string": query.encode()}
        scope |= {"http_version": "1.1", "client": ("192.0.2.1", 1)}
        scope["headers"] = [(b"host", b"localhost"), (b"authorization", b"Bearer " + token)]
        sent, read, from_client, loop = [], [], asyncio.Queue(), asyncio.get_running_loop()
        from_client.put_nowait({"type": "http.request", "body": b""})

        async def hang_up():
            from_client.put_nowait({"type": "http.disconnect"})
            for _ in range(5):
                await asyncio.sleep(0)

        def one_by_one(matches, size):
            for batch in batches(matches, 1):
                read.append(batch)
                if hangs_up:
                    asyncio.run_coroutine_threadsafe(hang_up(), loop).result()
                yield batch

        async def send(message):
            sent.append(message)

        monkeypatch.setattr(exports, "_batches", one_by_one)
        await server(scope, from_client.get, send)
        return [each.get("status") for each in sent[:1]], len(read)

    token = ada.token.encode()
    yield lambda *arguments, **options: asyncio.run(ask(*arguments, **options))
    django.pool.submit(lambda: connection.close()).result()


def test_a_download_stops_when_its_client_goes_and_frees_its_slot(request_for, caplog):
    for file in [*FILES, SILENT]:
        assert request_for(file) == ([200], MATCHES)
        assert request_for(file, hangs_up=True) == ([], 1)
        assert not slots.DOWNLOADS.holders
    assert request_for("archive/", "HEAD") == ([200], 0)
    assert caplog.messages == []


@contextmanager
def held_by_others(limit, *holders):
    """As other threads' requests would."""
    limit.holders.update(enumerate(holders))
    try:
        yield
    finally:
        limit.holders.clear()


def test_only_a_few_run_at_once_and_one_address_leaves_room_for_another(club, ada):
    for holders in (["a", "b", "c"], ["127.0.0.1"] * 2):
        with held_by_others(slots.DOWNLOADS, *holders):
            # More than a player's allowance, none of which they use up.
            for file in FILES * 4:
                reply = ada.get(f"/clubs/oak/{file}")
                assert (problem(reply), reply["Retry-After"]) == ((429, "too_many_waiting"), "10")
    with held_by_others(slots.DOWNLOADS, "a", "a"):
        assert b"Date" in b"".join(ada.get("/clubs/oak/results.csv").streaming_content)


def test_someone_who_followed_a_link_is_told_on_a_page(club, ada):
    with held_by_others(slots.DOWNLOADS, "a", "b", "c"):
        browser = {"Upgrade-Insecure-Requests": "1"}
        reply = ada.browser.get("/api/v1/clubs/oak/archive/", headers=browser)
    assert (reply.status_code, reply["Content-Type"]) == (429, "text/html; charset=utf-8")
    assert "Too many downloads are under way" in reply.text


def test_slow_receivers_of_test_notices_hold_only_a_few_threads(receiver, bo):
    test = f"/me/channels/{ok(bo.post('/me/channels/', {'url': receiver.url}))['id']}/test/"
    with held_by_others(slots.TEST_NOTICES, (bo.player.pk, None)):
        assert problem(bo.post(test)) == (429, "too_many_waiting")
    assert (bo.post(test).status_code, len(receiver.requests)) == (204, 1)


def test_a_download_waits_between_pieces_for_other_requests(club, ada, monkeypatch):
    monkeypatch.setattr(slots, "LONGEST_GIVING_WAY_SECONDS", 30)
    monkeypatch.setattr(slots, "_quick", set())
    pieces = ada.get("/clubs/oak/results.csv").streaming_content
    began, ended = threading.Event(), threading.Event()

    def move():
        slots._begin()
        began.set()
        time.sleep(0.1)
        ended.set()
        slots._end()

    threading.Thread(target=move).start()
    began.wait()
    assert list(pieces)
    assert ended.is_set()
