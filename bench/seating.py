"""How long seating the largest tournament takes, beside one fixed piece of plain Python."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations
from random import Random

from bench import report
from games.tournaments.seating import cup, league

PLAYERS = range(200)
ROUNDS = 20
TARGET_SECONDS = 2


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _slowest_round(seats: range) -> float:
    rng, times = Random(1), []
    met: Counter[frozenset[int]] = Counter()
    for _ in range(ROUNDS):
        standing, turns = rng.sample(PLAYERS, len(PLAYERS)), dict.fromkeys(PLAYERS, (0,))
        started = time.perf_counter()
        seated = cup.seat_round(standing, seats, met, turns, rng)
        times.append(time.perf_counter() - started)
        met.update(frozenset(pair) for table in seated.tables for pair in combinations(table, 2))
    return max(times)


def measure() -> None:
    baseline = _seconds(lambda: sum(each * each for each in range(10_000_000)))
    draws = (partial(league.draw_league, PLAYERS, 30, size, Random(1)) for size in (3, 4, 8))
    slowest = {
        "The slowest of a cup's 20 rounds": max(
            map(_slowest_round, (range(3, 4), range(2, 5), range(2, 9)))
        ),
        "The slowest league of 30 matches each": max(map(_seconds, draws)),
    }
    for what, seconds in slowest.items():
        report.state(what, seconds, "s", at_most=TARGET_SECONDS)
        report.compare(
            "  beside summing ten million squares", 1000 * seconds, 1000 * baseline, "ms"
        )
