"""A large club's `moves.csv`; and moves, while a crowd asks for its history and hangs up."""

import asyncio
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import mean, median

import httpx

from bench import archives, report
from bench.client import Client
from bench.history import time_replay
from bench.play import bids_to_1000
from bench.players import CLUB, Trio, found_club
from bench.sites import CARDCLUB, Site
from games.rules.registry import all_games

MATCHES, CLIENTS, PATIENCE_SECONDS = 3_000, 16, 2
FILES = ("moves.csv?game=jazzy_gops", "archive/", "results.csv", "results.xlsx")
THINKING_SECONDS = 0.05


async def measure(site: Site, scale: float) -> None:
    file = archives.write(site.folder / "club.jsonl", round(MATCHES * scale), with_moves=True)
    with site.serving():
        tokens = await found_club(site.port, 3)
        importing = site.start([*CARDCLUB, "import_archive", file, "--club", CLUB], quiet=True)
        assert importing.wait() == 0, "The import failed."
        site.wait_until_quiet()
        await _measure_moves_csv(site, file, tokens["player0"])
        moves = bids_to_1000(await Trio.at(site.port, tokens))
        alone = 1000 * median(await _times(moves))
        for name in FILES:
            crowd = [await Client.to(site.port) for _ in range(CLIENTS)]
            for client in crowd:
                login = f"Authorization: Bearer {tokens['player0']}"
                client.send(f"/api/v1/clubs/{CLUB}/{name}", login)
                asyncio.get_running_loop().call_later(PATIENCE_SECONDS, client.close)
            beside, after = await _times(moves), await _times(moves)
            report.heading(f"  {CLIENTS} requests for {name}")
            report.compare("A move while they wait", 1000 * median(beside), alone, "ms")
            report.compare("A move once they have hung up", 1000 * median(after), alone, "ms")
            report.state("The slowest move", 1000 * max(beside + after), "ms")


async def _measure_moves_csv(site: Site, archive: Path, token: str) -> None:
    """Every game's, so that they hold the same matches as the archive."""
    url, login = f"http://127.0.0.1:{site.port}/api/v1/clubs/{CLUB}/moves.csv", f"Bearer {token}"
    before, began = time_replay(archive), time.perf_counter()
    async with httpx.AsyncClient(
        headers={"Authorization": login}, timeout=60, trust_env=False
    ) as client:
        for game in all_games():
            (await client.get(url, params={"game": game.key})).raise_for_status()
    seconds = time.perf_counter() - began
    replay = mean([before, time_replay(archive)])
    report.compare("Each game's moves.csv, against replay", seconds, replay, "s", at_most=3)


async def _times(moves: AsyncIterator[float]) -> list[float]:
    seconds, until = [], time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < until:
        await asyncio.sleep(THINKING_SECONDS)
        seconds.append(await anext(moves))
    return seconds
