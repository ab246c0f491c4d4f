"""The limits on waiting requests."""

import asyncio
import json

import pytest

from config.http import long_polling
from games.web.long_polling import LongPoll


async def waiting_view(scope, receive, send):
    hold = LongPoll({("match", 1): "none"}, 60, scope["player"] or 0).header.encode()
    headers = [(b"x-cardclub-hold", hold), (b"access-control-allow-origin", b"*")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"{}"})


async def replies_to(clients):
    """Each client asks in turn. Then those who are still held hang up, and one more asks."""
    server, hang_up = long_polling.LongPollingMiddleware(waiting_view), asyncio.Event()

    async def ask(address, player):
        sent = []

        async def receive():
            await hang_up.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        scope = {"method": "GET", "query_string": b"wait=60", "client": (address, 1)}
        await server({**scope, "player": player}, receive, send)
        return sent

    asking = [asyncio.create_task(ask(*client)) for client in clients]
    await asyncio.sleep(0)
    hang_up.set()
    return [*await asyncio.gather(*asking), await ask(*clients[0])]


@pytest.mark.parametrize(
    ("limits_on", "statuses"),
    [(True, [200, 200, 429, 200, 429, 200]), (False, [200, 200, 200, 429, 429, 200])],
)
def test_waiting_is_refused_past_the_limits_until_someone_leaves(
    monkeypatch, settings, limits_on, statuses
):
    settings.RATE_LIMITS = limits_on
    monkeypatch.setattr(long_polling, "MAX_HELD", 3)
    monkeypatch.setattr(long_polling, "MAX_HELD_FOR_AN_ADDRESS", 2)
    replies = asyncio.run(replies_to([(f"192.0.2.{1 + n // 3}", n) for n in range(5)]))
    assert [start["status"] for start, _ in replies] == statuses
    start, body = replies[4]
    assert json.loads(body["body"])["code"] == "too_many_waiting"
    assert {b"retry-after", b"access-control-allow-origin"} <= dict(start["headers"]).keys()


@pytest.mark.parametrize("greedy", [7, ""])
def test_one_player_or_stranger_cannot_use_up_their_neighbours_waiting(monkeypatch, greedy):
    monkeypatch.setattr(long_polling, "MAX_HELD_FOR_AN_ADDRESS", 3)
    monkeypatch.setattr(long_polling, "MAX_HELD_FOR_A_PLAYER", 2)
    replies = asyncio.run(replies_to([("192.0.2.1", greedy)] * 4 + [("192.0.2.1", 8)]))
    assert [start["status"] for start, _ in replies] == [200, 200, 429, 429, 200, 200]
