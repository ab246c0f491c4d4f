"""Moves, while the workers import and analyse a large club's results file."""

import asyncio
from collections.abc import AsyncIterator
from datetime import date, timedelta
from random import Random

import httpx

from bench import report
from bench.history import DUE
from bench.play import bids_to_1000
from bench.players import CLUB, Trio, found_club
from bench.sites import Site

RESULTS, GUESTS = 10_000, 2_000
MOST_MILLISECONDS = 250
# A pause after each move, or the moves would crowd the import out.
THINKING_SECONDS = 0.05


async def measure(site: Site, scale: float) -> None:
    results, guests = round(RESULTS * scale), round(GUESTS * scale)
    with site.serving():
        tokens = await found_club(site.port, 3)
        moves = bids_to_1000(await Trio.at(site.port, tokens))
        alone = await _times(moves, asyncio.create_task(asyncio.sleep(1 + 15 * scale)))
        importing = _import(site, tokens["player0"], _sheet(results, guests))
        beside = await _times(moves, work := asyncio.create_task(importing))
    assert work.result() == results, "The import failed."
    slow, usual = (1000 * report.percentile_95(each) for each in (beside, alone))
    report.compare(f"95th percentile while {results:,} results come in", slow, usual, "ms")
    report.state("That percentile", slow, "ms", at_most=MOST_MILLISECONDS)
    report.state("The slowest of those moves", 1000 * max(beside), "ms")


async def _times(moves: AsyncIterator[float], until: asyncio.Task[object]) -> list[float]:
    seconds = []
    while not until.done():
        seconds.append(await anext(moves))
        await asyncio.sleep(THINKING_SECONDS)
    return seconds


def _sheet(results: int, guests: int) -> str:
    """The latest first, so that each batch sends the ratings back to their beginning."""
    rng, names = Random(1), [f"Guest{number}" for number in range(guests)]
    days = (date(2025, 1, 1) - timedelta(days=number // 5) for number in range(results))
    rows = (f"{day},Gazump,{','.join(rng.sample(names, 4))}" for day in days)
    return "\n".join(["Date,Game,1st,2nd,3rd,4th", *rows])


async def _import(site: Site, token: str, sheet: str) -> int:
    """Returns how many matches it added, once the figures have them all."""
    url = f"http://127.0.0.1:{site.port}/api/v1/clubs/{CLUB}/imports/"
    login = {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(headers=login, timeout=60, trust_env=False) as client:

        async def added_after(stage: str) -> int:
            while (found := (await client.get(url)).json())["stage"] == stage:
                await asyncio.sleep(0.5)
            return int(found["added"])

        uploaded = await client.post(url, files={"file": ("results.csv", sheet.encode())})
        url += f"{uploaded.json()['id']}/"
        await added_after("checking")
        await client.post(f"{url}store/", json={})
        added = await added_after("storing")
    while await asyncio.to_thread(site.ask, DUE):
        await asyncio.sleep(0.5)
    return added
