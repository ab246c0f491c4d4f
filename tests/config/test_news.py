"""News is announced, and wakes the open pages that it concerns."""

import asyncio
import html
import json
import re
import shutil
import threading
from urllib.parse import urlencode

import pytest
import redis
from django.db import connections

from bench.servers import Redis
from config.http import watcher
from config.http.long_polling import LongPollingMiddleware
from config.http.page_news import PageNewsMiddleware
from games.lib import news
from tests.conditions import eventually, required
from tests.people import ok, start_match
from tests.tournaments.events import cup

pytestmark = pytest.mark.django_db(transaction=True)


async def ask(server, query):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"method": "GET", "path": "/news/", "query_string": query.encode(), "client": None}
    await server(scope, asyncio.Future, send)
    return sent[0]["status"], json.loads(sent[1]["body"])


def stale_after(page, change, settings):
    """With no check of everyone, so only an announcement can wake it."""
    tokens = map(html.unescape, re.findall('data-watch="(.+?)"', page))
    query = urlencode({"wait": 20, "watch": list(tokens)}, doseq=True)

    def then_closing(work):
        work()
        connections.close_all()

    async def wait():
        server = LongPollingMiddleware(PageNewsMiddleware(None))
        server.watcher.start_listening()
        await asyncio.to_thread(eventually, lambda: list(settings.NEWS_DIR.glob("*.pipe")))
        asking = asyncio.create_task(ask(server, query))
        await asyncio.sleep(3 * watcher.NEWCOMERS_SECONDS)
        assert not asking.done()
        await asyncio.to_thread(then_closing, change)
        _, body = await asking
        server.watcher.close()
        server.watcher._thread.submit(connections.close_all).result()
        return body["stale"]

    return asyncio.run(wait())


@pytest.mark.parametrize(
    "what", ["move", "vacation", "message", "result", "invitation", "offer", "mention"]
)
def test_an_open_page_hears_of_what_it_shows(
    club, ada, bo, cy, settings, tmp_path, monkeypatch, what
):
    settings.NEWS_DIR = tmp_path / "news"
    monkeypatch.setattr(watcher, "EVERYONE_SECONDS", 600)
    monkeypatch.setattr("games.lib.queue._enqueue", lambda task: None)
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], club="oak")
    event, game = cup(ada, [ada, bo, cy]), {"game": "gazump", "club": "oak"}
    bid = {"turn": 0, "type": "bid", "card": "2"}
    # The inbox's token comes first on every page.
    path, change, stale = {
        "move": (f"/matches/{match_id}/", lambda: ok(ada.move(match_id, bid)), 1),
        "vacation": (f"/matches/{match_id}/", lambda: ada.put("/me/vacation/", {"days": 1}), 1),
        "message": (event.path, lambda: ok(event.post("messages", {"text": "Hi"})), 2),
        "result": (event.path, event.finish_all, 1),
        "invitation": (
            "/rules/",
            lambda: ada.post("/matches/", game | {"players": ["ada", "bo"]}),
            0,
        ),
        "offer": ("/", lambda: ada.post("/matches/", game | {"players": ["ada", None]}), 1),
        "mention": ("/", lambda: ada.post("/clubs/oak/messages/", {"text": "@bo"}), 1),
    }[what]
    assert stale_after(bo.browser.get(path).text, change, settings) == [stale]


@pytest.mark.parametrize("query", ["wait=5", "wait=5&watch=;match+1+x+0:forged", "watch=&wait=x"])
def test_only_a_token_that_a_page_was_given_can_be_watched(query):
    status, _ = asyncio.run(ask(LongPollingMiddleware(PageNewsMiddleware(None)), query))
    assert status == 400


def test_redis_carries_news_and_a_quiet_listener_asks_it_little(settings, monkeypatch):
    required(shutil.which("redis-server"), "redis-server")
    with Redis() as server, redis.Redis.from_url(server.url) as client:
        settings.CELERY_BROKER_URL = server.url
        monkeypatch.setattr(news, "_redis", lambda: client)
        monkeypatch.setattr(news, "QUIET_SECONDS", 0.1)
        threading.Timer(0.5, news._queue, [{("match", 7)}]).start()
        heard = news.listen()
        assert ("match", 7) in next(heard)
        heard.close()
        assert 1 <= client.info("commandstats")["cmdstat_ping"]["calls"] < 100
