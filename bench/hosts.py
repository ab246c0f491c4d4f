"""What one more web process buys, and one more worker. Here they all share one machine."""

import asyncio
import time
from contextlib import ExitStack, suppress
from statistics import median

from bench import report
from bench.client import Client
from bench.play import CLIENTS, endless_bids, rate_of
from bench.players import Tokens, Trio, found_club
from bench.servers import free_port
from bench.sites import CARDCLUB, Site
from config.processes.cores import some_cores

MATCHES, ROUNDS = 600, 3
# As long as a chat service might take.
RECEIVER_SECONDS = 0.1
LATE = "SELECT count(*) FROM games_seat WHERE deadline < '2001-01-01'"
UNSENT = """SELECT (SELECT count(*) FROM games_notice WHERE is_pending)
    + (SELECT count(*) FROM games_delivery WHERE due_at IS NOT NULL)"""


async def measure(site: Site, scale: float) -> None:
    if not site.is_on_postgres:
        return
    site.environment["CARDCLUB_WEBHOOK_ALLOW"] = "127.0.0.1"
    site.environment["CARDCLUB_URL"] = "http://localhost"
    assert site.start([*CARDCLUB, "prepare"]).wait() == 0
    ports = [site.port, free_port()]
    with ExitStack() as stack:
        for port, core in zip(ports, some_cores(2), strict=True):
            stack.enter_context(site.running([*CARDCLUB, "web", f"--core={core}"], port))
        tokens = await found_club(site.port, 3 * CLIENTS)
        await _with_a_second_web(ports, tokens, scale)
        async with await asyncio.start_server(_receive, "127.0.0.1", 0) as receiver:
            hook = {"url": f"http://127.0.0.1:{receiver.sockets[0].getsockname()[1]}/"}
            await _with_a_second_worker(site, tokens, hook, scale)


async def _with_a_second_web(ports: list[int], tokens: Tokens, scale: float) -> None:
    loads = [
        [endless_bids(await Trio.at(used[n % len(used)], tokens, n)) for n in range(CLIENTS)]
        for used in (ports[:1], ports)
    ]
    rounds = [[await rate_of(load, 4 * scale) for load in loads] for _ in range(ROUNDS + 1)]
    one, two = map(median, zip(*rounds[1:], strict=True))
    report.compare("Moves through two web processes, against one", two, one, "/s")


async def _with_a_second_worker(site: Site, tokens: Tokens, hook: object, scale: float) -> None:
    api, names = await Client.to(site.port), list(tokens)
    site.ask("UPDATE games_seat SET deadline = NULL, remind_at = NULL")
    for token in tokens.values():
        await api.post("/me/channels/", hook, token)
    seconds = []
    for workers in (1, 2):
        for number in range(round(MATCHES * scale)):
            own, other = names[number % len(names)], names[(number + 1) % len(names)]
            match = await api.post(
                "/matches/", {"game": "gazump", "players": [own, other]}, tokens[own]
            )
            await api.post(f"/matches/{match['id']}/join/", {}, tokens[other])
        seconds.append(await _drain(site, workers))
    for what, one, two in zip(("deadlines", "their notices"), *seconds, strict=True):
        report.compare(f"A backlog of {what}: two workers, against one", two, one, "s", at_most=1)


async def _drain(site: Site, workers: int) -> tuple[float, float]:
    """The seconds until every deadline is enforced, and until every notice is sent."""
    site.ask("UPDATE games_notice SET is_pending = false")
    running = [site.start([*CARDCLUB, name]) for name in ("schedule", *["worker"] * workers)]
    try:
        await asyncio.sleep(8)
        site.ask("UPDATE games_seat SET deadline = '2000-01-01' WHERE deadline IS NOT NULL")
        began, seconds = time.perf_counter(), []
        for left in (LATE, UNSENT):
            while await asyncio.to_thread(site.ask, left):
                await asyncio.sleep(0.25)
            seconds.append(time.perf_counter() - began)
    finally:
        for process in running:
            process.terminate()
        for process in running:
            await asyncio.to_thread(process.wait)
    site.ask("UPDATE games_seat SET deadline = NULL, remind_at = NULL")
    return seconds[0], seconds[1]


async def _receive(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError, asyncio.IncompleteReadError):
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        await asyncio.sleep(RECEIVER_SECONDS)
        writer.write(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
    writer.close()
