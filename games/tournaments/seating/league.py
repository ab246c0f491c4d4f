"""Draws a league's whole schedule, so that everyone meets the others as evenly as can be found.

Evenness is the sum, over all pairs, of the square of how often they meet. A few tables that are
turned round the circle of players give a start that is often perfect, and swaps do the rest.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, count, permutations
from random import Random

Table = list[int]

# The search is bounded by work and not by time, so that its result depends on the seed alone.
PATTERN_TRIES = 4000
SWAPS_A_SEAT = 600
MOST_WORK = 300_000
TEMPERATURE = 0.17


def whole_matches_each(players: int, wanted: int, size: int) -> int:
    return next(each for each in count(wanted) if players * each % size == 0)


def draw_league(players: Sequence[int], matches_each: int, size: int, rng: Random) -> list[Table]:
    """``matches_each`` must make whole tables. Those that can be played at once come together."""
    n = len(players)
    turned = [
        [(each + turn) % n for each in pattern]
        for pattern in _patterns(n, matches_each // size, size, rng)
        for turn in range(n)
    ]
    rest = [
        [seat % n for seat in range(first, first + size)]
        for first in range(0, n * (matches_each % size), size)
    ]
    names = rng.sample(players, n)
    return _in_waves([[names[each] for each in t] for t in _evened(turned + rest, n, rng)])


def _least_squares(total: int, parts: int) -> int:
    share, more = divmod(total, parts)
    return more * (share + 1) ** 2 + (parts - more) * share**2


def _accepts(loss: float, rng: Random) -> bool:
    """A step for the worse is sometimes taken, to get out of a dead end."""
    return loss <= 0 or rng.random() < math.exp(-loss / TEMPERATURE)


def _patterns(n: int, how_many: int, size: int, rng: Random) -> list[Table]:
    """Finds tables among which each distance round the circle occurs equally often."""
    patterns = [rng.sample(range(n), size) for _ in range(how_many)]
    distances = Counter((a - b) % n for each in patterns for a, b in permutations(each, 2))
    cost = sum(times**2 for times in distances.values())
    least = _least_squares(distances.total(), n - 1)

    def move(pattern: Table, seat: int, to: int) -> int:
        change = 0
        for step, player in ((-1, pattern[seat]), (1, to)):
            for other in pattern[:seat] + pattern[seat + 1 :]:
                for distance in ((player - other) % n, (other - player) % n):
                    change += 2 * step * distances[distance] + 1
                    distances[distance] += step
        pattern[seat] = to
        return change

    for _ in range(PATTERN_TRIES):
        if cost == least:
            break
        pattern, seat, to = rng.choice(patterns), rng.randrange(size), rng.randrange(n)
        if to not in pattern:
            was = pattern[seat]
            cost += (change := move(pattern, seat, to))
            # These steps are each worth several swaps.
            if not _accepts(change / 8, rng):
                cost += move(pattern, seat, was)
    return patterns


def _evened(tables: list[Table], n: int, rng: Random) -> list[Table]:
    met = [[0] * n for _ in range(n)]
    for a, b in (pair for table in tables for pair in permutations(table, 2)):
        met[a][b] += 1
    times = [met[a][b] for a, b in combinations(range(n), 2)]
    excess = (sum(each**2 for each in times) - _least_squares(sum(times), len(times))) // 2
    size, best, least = len(tables[0]), tables, math.inf
    for _ in range(min(SWAPS_A_SEAT * len(tables) * size, MOST_WORK // size)):
        if excess == 0:
            break
        one, other = rng.choices(tables, k=2)
        a, b = one[int(rng.random() * size)], other[int(rng.random() * size)]
        if a in other or b in one:
            continue
        # Whoever is at both tables still meets both.
        moves = [(x, a, b) for x in one if x != a and x not in other]
        moves += [(x, b, a) for x in other if x != b and x not in one]
        change = sum(met[x][new] - met[x][old] + 1 for x, old, new in moves)
        if _accepts(change, rng):
            if change > 0 and excess < least:
                best, least = [table[:] for table in tables], excess
            for x, old, new in moves:
                met[x][old] = met[old][x] = met[x][old] - 1
                met[x][new] = met[new][x] = met[x][new] + 1
            one[one.index(a)], other[other.index(b)] = b, a
            excess += change
    return tables if excess <= least else best


def _in_waves(tables: Sequence[Table]) -> list[Table]:
    """Orders the tables so that everyone's first comes before anyone's second, where it can."""
    waves: list[tuple[set[int], list[Table]]] = []
    for table in tables:
        wave = next((each for each in waves if each[0].isdisjoint(table)), None)
        if wave is None:
            waves.append(wave := (set(), []))
        wave[0].update(table)
        wave[1].append(table)
    return [table for _, wave_tables in waves for table in wave_tables]


def regroup(
    owed: Mapping[int, int], size: int, met: Counter[frozenset[int]], rng: Random
) -> list[Table]:
    """Makes as many tables as can be of players who are each owed so many matches."""
    left, met, tables = +Counter(owed), met.copy(), []
    while len(left) >= size:
        table: Table = []
        for _ in range(size):
            others = rng.sample(sorted(left.keys() - set(table)), len(left) - len(table))
            table.append(
                min(others, key=lambda p: (-left[p], sum(met[frozenset((p, x))] for x in table)))
            )
        left -= Counter(table)
        met.update(map(frozenset, combinations(table, 2)))
        tables.append(table)
    return tables
