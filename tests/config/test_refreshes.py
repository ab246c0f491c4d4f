import asyncio

from config.http import refreshes

LIVE = [(b"cardclub-page", b"/")]


def arrivals(*requests):
    """Which have reached Django: at once, and after the first has begun its reply."""
    reached, first_may_reply = [], asyncio.Event()

    async def django(scope, receive, send):
        reached.append(scope["number"])
        if scope["number"] == 0:
            await first_may_reply.wait()
            await send({"type": "http.response.start"})
        await asyncio.Future()

    async def stalled(message):
        await asyncio.Future()

    async def watch():
        server = refreshes.RefreshQueueMiddleware(django)
        scopes = [{"number": n, "method": m, "headers": h} for n, (m, h) in enumerate(requests)]
        running = asyncio.gather(*(server(scope, None, stalled) for scope in scopes))
        await asyncio.sleep(0.05)
        at_once = sorted(reached)
        first_may_reply.set()
        await asyncio.sleep(0.05)
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
        return at_once, sorted(reached)

    return asyncio.run(watch())


def test_refreshes_take_turns_and_taps_and_new_pages_pass_them(monkeypatch):
    monkeypatch.setattr(refreshes, "PATIENCE_SECONDS", 600)
    refresh, tap, new_page = ("GET", LIVE), ("POST", LIVE), ("GET", [])
    assert arrivals(refresh, refresh, refresh, tap, new_page) == ([0, 3, 4], [0, 1, 3, 4])


def test_a_stuck_refresh_holds_up_the_next_only_so_long(monkeypatch):
    monkeypatch.setattr(refreshes, "PATIENCE_SECONDS", 0)
    assert arrivals(("GET", LIVE), ("GET", LIVE))[0] == [0, 1]
