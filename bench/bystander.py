"""A player who moves every 50 ms while something else is going on."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from typing import Self

from bench import report
from bench.play import bids_to_1000
from bench.players import Tokens, Trio

THINKING_SECONDS = 0.05
# Enough for a 95th percentile.
FEWEST_MOVES = 30


class Bystander:
    def __init__(self, moves: AsyncIterator[float]) -> None:
        self._moves, self._usual = moves, 0.0

    @classmethod
    async def at(cls, port: int, tokens: Tokens) -> Self:
        bystander = cls(bids_to_1000(await Trio.at(port, tokens)))
        bystander._usual = report.percentile_95(await bystander._times(asyncio.sleep(6)))
        return bystander

    async def beside(self, what: str, load: Awaitable[object]) -> float:
        """Reports how they fared, and returns the load's seconds."""

        async def timed() -> float:
            began = time.perf_counter()
            await load
            return time.perf_counter() - began

        report.heading(f"  {what}")
        times = await self._times(work := asyncio.create_task(timed()))
        slow, usual = 1000 * report.percentile_95(times), 1000 * self._usual
        report.compare("A bystander's 95th percentile, against usual", slow, usual, "ms", at_most=5)
        report.state("Their slowest move", 1000 * max(times), "ms", at_most=1000)
        return work.result()

    async def _times(self, load: Awaitable[object]) -> list[float]:
        work = asyncio.ensure_future(load)
        seconds: list[float] = []
        while not work.done() or len(seconds) < FEWEST_MOVES:
            seconds.append(await anext(self._moves))
            await asyncio.sleep(THINKING_SECONDS)
        return seconds
