"""Strong play as the yardstick: how a game goes under it, and what a club is compared with."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from analytics.shared.figure import Figure
from analytics.shared.totals import COACH, PARTS, SEATS, Totals
from games.rules.protocol import Options

# What strong play would have counted in a match's own positions begins with this.
EXPECTED = f"{COACH}strong:"
# There, its ways through one position share this many counts, by their odds.
EXPECTED_PARTS = 10_000


class Simulation(NamedTuple):
    """Many matches between strong bots. `python -m bench.strong_play` makes them again."""

    players: int
    options: Options
    matches: int
    counts: dict[str, int]

    @property
    def totals(self) -> Totals:
        return Totals({self.players: Counter(self.counts)})


class Baseline(NamedTuple):
    totals: Totals
    parts: int
    """What they count for one case."""
    noise: float
    """How much its own uncertainty multiplies the variance of a comparison."""


@dataclass(frozen=True, kw_only=True)
class StrongPlay:
    file: Path
    """Its simulations: one for each size of table and reading of the rules."""
    lessons: Mapping[str, Callable[[Figure], str]]
    """By a figure's key, what to say of that figure of a simulation."""
    by_position: bool
    """Whether reviews count what it would do, where a match's course depends on who plays."""

    @cached_property
    def simulations(self) -> list[Simulation]:
        return [Simulation(**each) for each in json.loads(self.file.read_text())]

    def simulation(self, players: int, options: Options) -> Simulation:
        return next(s for s in self.simulations if (s.players, s.options) == (players, options))

    def baseline(self, totals: Totals) -> Baseline:
        return _in_same_positions(totals) if self.by_position else self._at_same_tables(totals)

    def _at_same_tables(self, totals: Totals) -> Baseline:
        by_size, noise = {}, 1.0
        for size, counts in totals.by_size.items():
            simulated = self.simulation(size, {}).counts
            share = counts[SEATS] / simulated[SEATS]
            by_size[size] = Counter({k: n * round(share * PARTS) for k, n in simulated.items()})
            noise = max(noise, 1 + share)
        return Baseline(Totals(by_size), PARTS, noise)


def _in_same_positions(totals: Totals) -> Baseline:
    by_size = {
        size: Counter({k.removeprefix(EXPECTED): n for k, n in own.items() if EXPECTED in k})
        for size, own in totals.by_size.items()
    }
    return Baseline(Totals(by_size), EXPECTED_PARTS, noise=1)
