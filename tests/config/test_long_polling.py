"""The limits on waiting requests."""

import asyncio
import json

import pytest

from config.http import long_polling


async def waiting_view(scope, receive, send):
    headers = [(b"x-cardclub-hold", b"match 1 none 60"), (b"access-control-allow-origin", b"*")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"{}"})


async def replies_to(addresses):
    """Each client asks in turn. Then those who are still held hang up, and one more asks."""
    server, hang_up = long_polling.LongPollingMiddleware(waiting_view), asyncio.Event()

    async def ask(address):
        sent = []

        async def receive():
            await hang_up.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        scope = {"method": "GET", "query_string": b"wait=60", "client": (address, 1)}
        await server(scope, receive, send)
        return sent

    asking = [asyncio.create_task(ask(address)) for address in addresses]
    await asyncio.sleep(0)
    hang_up.set()
    return [*await asyncio.gather(*asking), await ask(addresses[0])]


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
    replies = asyncio.run(replies_to(["192.0.2.1"] * 3 + ["192.0.2.2"] * 2))
    assert [start["status"] for start, _ in replies] == statuses
    start, body = replies[4]
    assert json.loads(body["body"])["code"] == "too_many_waiting"
    assert {b"retry-after", b"access-control-allow-origin"} <= dict(start["headers"]).keys()
