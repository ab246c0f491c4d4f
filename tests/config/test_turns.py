"""The readers of one kind of page take turns."""

import asyncio

from config.http import turns

REVIEW, OTHER_REVIEW = ("GET", "/matches/a/review/", []), ("GET", "/matches/b/review/", [])
PROGRAM = ("GET", "/api/v1/matches/a/review/", [(b"authorization", b"Bearer x")])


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
        server = turns.TurnsMiddleware(django)
        keys = ("number", "method", "path", "headers")
        scopes = [dict(zip(keys, (n, *each), strict=True)) for n, each in enumerate(requests)]
        running = asyncio.gather(*(server(scope, None, stalled) for scope in scopes))
        await asyncio.sleep(0.05)
        at_once = sorted(reached)
        first_may_reply.set()
        await asyncio.sleep(0.05)
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
        return at_once, sorted(reached)

    return asyncio.run(watch())


def test_reviews_take_turns_and_taps_programs_and_other_pages_pass_them(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 600)
    others = ("POST", "/matches/a/review/", []), PROGRAM, ("GET", "/matches/a/", [])
    assert arrivals(REVIEW, OTHER_REVIEW, REVIEW, *others) == ([0, 3, 4, 5], [0, 1, 3, 4, 5])


def test_a_stuck_page_holds_up_the_next_only_so_long(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 0)
    assert arrivals(REVIEW, REVIEW)[0] == [0, 1]
