"""Moves: how many a second, late in a match, and with a crowd waiting."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Sequence
from itertools import cycle, islice
from statistics import median

import psutil

from bench import report
from bench.client import Client
from bench.players import Tokens, Trio, found_club
from bench.servers import free_port
from bench.sites import Site, web_process_of

CLIENTS = 16
ROUNDS = 3
RATE_ROUNDS = 9


async def measure(site: Site, scale: float) -> None:
    with site.serving() as server:
        tokens = await found_club(site.port, 3 * CLIENTS)
        # Before the load, whose finished matches keep the reviewing worker busy.
        await _with_a_crowd_waiting(site, tokens, web_process_of(server), scale)
        await _late_in_a_match(site, tokens, scale)
        await _moves_a_second(site, tokens, scale)


async def _moves_a_second(site: Site, tokens: Tokens, scale: float) -> None:
    with site.running([sys.executable, "-m", "bench.bare"], port := free_port()):
        seats = [await Trio.at(site.port, tokens, n % CLIENTS) for n in range(2 * CLIENTS)]
        loads: list[Sequence[AsyncIterator[object]]] = [
            [_rows(await Client.to(port)) for _ in range(CLIENTS)],
            [endless_bids(trio) for trio in seats[:CLIENTS]],
            [_reads_and_moves(trio) for trio in seats[CLIENTS:]],
        ]
        # They take turns, so that a slow spell of the machine falls on all. The first is a warm-up.
        _, *rounds = [
            [await rate_of(load, 4 * scale) for load in loads] for _ in range(RATE_ROUNDS + 1)
        ]
    bare, moves, with_reads = map(median, zip(*rounds, strict=True))
    report.compare("Moves from 16 clients, against the bare view", moves, bare, "/s", at_least=0.4)
    report.compare("The same in both games, with a read before each", with_reads, bare, "/s")


async def rate_of(clients: Sequence[AsyncIterator[object]], seconds: float) -> float:
    async def count(client: AsyncIterator[object]) -> int:
        done = 0
        while time.perf_counter() < began + seconds:
            await anext(client)
            done += 1
        return done

    began = time.perf_counter()
    return sum(await asyncio.gather(*map(count, clients))) / (time.perf_counter() - began)


async def _rows(client: Client) -> AsyncIterator[object]:
    while True:
        yield await client.post("/bare/", {"turn": 0, "type": "bid", "card": "K"})


async def endless_bids(trio: Trio) -> AsyncIterator[object]:
    while True:
        async for match in trio.bids(await trio.start()):
            yield match


async def _reads_and_moves(trio: Trio) -> AsyncIterator[object]:
    for game in cycle(("gazump", "jazzy_gops")):
        async for match in trio.moves(await trio.start(game)):
            yield match


async def _late_in_a_match(site: Site, tokens: Tokens, scale: float) -> None:
    trio, target = await Trio.at(site.port, tokens), max(round(1000 * scale), 200)
    late, early = [], []
    async for match in trio.bids(await trio.start(target=target)):
        if max(match["state"]["scores"]) >= target - 120:
            late.append(trio.move_seconds)
            if len(late) % 3 == 0:
                first_trick = trio.bids(await trio.start(target=target))
                for _ in range(3):
                    await anext(first_trick)
                    early.append(trio.move_seconds)
    what = f"A late move to {target}, against a first trick's"
    report.compare(what, 1000 * median(late), 1000 * median(early), "ms", at_most=1.2)


async def _with_a_crowd_waiting(
    site: Site, tokens: Tokens, web: psutil.Process, scale: float
) -> None:
    trio, size = await Trio.at(site.port, tokens), round(1000 * scale)
    waits = [await _a_wait(trio.client, *each) for each in islice(cycle(tokens.items()), size)]
    moves = bids_to_1000(trio)

    async def times() -> list[float]:
        return [await anext(moves) for _ in range(round(500 * scale))]

    await times()
    alone, crowded, memory = [], [], []
    for _ in range(ROUNDS):
        alone += await times()
        before = web.memory_info().rss
        crowd = [await Client.to(site.port) for _ in waits]
        for client, wait in zip(crowd, waits, strict=True):
            client.send(*wait)
        # Requests are taken in order, so this is answered once all of those have been.
        await asyncio.sleep(0.5)
        await anext(moves)
        await asyncio.sleep(0.5)
        memory.append((web.memory_info().rss - before) / size / 1000)
        crowded += await times()
        assert all(await asyncio.gather(*(client.is_unanswered() for client in crowd)))
        for client in crowd:
            client.close()
        await asyncio.sleep(1)
    slow = [1000 * report.percentile_95(each) for each in (crowded, alone)]
    what = f"95th percentile with {size:,} waiting, against none"
    report.compare(what, slow[0], slow[1], "ms", at_most=1.5)
    report.state("Memory for each waiting client", max(memory), "KB", at_most=100)


async def _a_wait(client: Client, name: str, token: str) -> tuple[str, str]:
    """A request that waits on a match of its own."""
    match = await client.post("/matches/", {"game": "gazump", "players": [name, None]}, token)
    return f"/api/v1/matches/{match['id']}/events/?wait=60", f"Authorization: Bearer {token}"


async def bids_to_1000(trio: Trio) -> AsyncIterator[float]:
    """Each one's time. The match is left before its end, so that no review is worked out."""
    while True:
        async for match in trio.bids(await trio.start(target=1000)):
            yield trio.move_seconds
            if max(match["state"]["scores"]) > 800:
                break
