"""Seats a cup's round: first with the fewest repeated opponents, and then near their standing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

# The search is bounded by work and not by time, so that its result depends on the seed alone.
MOST_WORK = 250_000
STEPS_A_PLAYER = 25
TIDYING_PASSES = 4


class Round(NamedTuple):
    tables: list[list[int]]
    """The leaders' comes first."""
    sitting_out: list[int]


def table_sizes(players: int, seats: range) -> list[int]:
    """Makes the fewest tables, which differ by a seat at most. Whoever is left over sits out."""
    count = min(-(-players // seats[-1]), players // seats[0])
    seated = min(players, count * seats[-1])
    return [seated // count + (number < seated % count) for number in range(count)]


def seat_round(
    standing: Sequence[int],
    seats: range,
    met: Mapping[frozenset[int], int],
    turn_to_sit_out: Mapping[int, tuple[int, ...]],
    rng: Random,
) -> Round:
    """``standing`` has the leader first. Those whose ``turn_to_sit_out`` is least sit out."""
    sizes, everyone = table_sizes(len(standing), seats), range(len(standing))
    turns = [turn_to_sit_out[player] for player in standing]
    out = sorted(everyone, key=lambda each: (turns[each], -each))[: len(standing) - sum(sizes)]
    seated = (each for each in everyone if each not in out)
    repeats = [[met.get(frozenset((a, b)), 0) for b in standing] for a in standing]
    room = _Room([[next(seated) for _ in range(size)] for size in sizes], out, turns)
    room.avoid(repeats, rng)
    # One repeat outweighs any distance.
    heavy = len(standing) ** 3 * seats[-1]
    room.tidy([[heavy * repeats[a][b] + (a - b) ** 2 for b in everyone] for a in everyone])
    tables = sorted(sorted(table) for table in room.tables)
    return Round(
        [[standing[each] for each in t] for t in tables], [standing[each] for each in room.out]
    )


class _Room:
    """Players are their places in the standing here. A cost is of two sharing a table."""

    def __init__(self, tables: list[list[int]], out: list[int], turns: Sequence[object]) -> None:
        self._turns = turns
        self._seat(tables, out)

    def _seat(self, tables: list[list[int]], out: list[int]) -> None:
        self.tables, self.out = tables, out
        self._group = {player: group for group in (*tables, out) for player in group}

    def avoid(self, costs: list[list[int]], rng: Random) -> None:
        """Moves one clashing player after another to the best seat that they have not just had."""
        n = len(self._group)
        total = least = sum(costs[a][b] for t in self.tables for a, b in combinations(t, 2))
        best, resting_until = self._copy(), [0] * n
        for step in range(min(STEPS_A_PLAYER * n, MOST_WORK // (n * len(self.tables[0])))):
            if total == 0:
                return
            a = rng.choice([p for t in self.tables for p in t if any(costs[p][x] for x in t)])
            ways = [
                (change, rng.random(), b)
                for change, b in self._swaps(a, costs)
                if resting_until[b] <= step or total + change < least
            ]
            if ways:
                change, _, b = min(ways)
                self._swap(a, b)
                resting_until[a] = resting_until[b] = step + rng.randint(2, 4)
                if (total := total + change) < least:
                    best, least = self._copy(), total
        self._seat(*best)

    def tidy(self, costs: list[list[int]]) -> None:
        for _ in range(TIDYING_PASSES):
            for a in [player for table in self.tables for player in table]:
                ways = (way for way in self._swaps(a, costs) if way[1] not in self.out)
                change, b = min(ways, default=(0, a))
                if change < 0:
                    self._swap(a, b)

    def _swaps(self, a: int, costs: list[list[int]]) -> Iterator[tuple[int, int]]:
        """Yields what it would cost for a seated player to change places with each other one."""
        own, of_a = self._group[a], costs[a].__getitem__
        rest = [player for player in own if player != a]
        now = sum(map(of_a, rest))
        for group in (*self.tables, self.out):
            there = sum(map(of_a, group))
            for b in group if group is not own else ():
                of_b = costs[b].__getitem__
                change = sum(map(of_b, rest)) - now
                if group is not self.out:
                    yield change + there - of_a(b) - sum(map(of_b, group)), b
                elif self._turns[a] == self._turns[b]:
                    yield change, b

    def _swap(self, a: int, b: int) -> None:
        one, other = self._group[a], self._group[b]
        one[one.index(a)], other[other.index(b)] = b, a
        self._group[a], self._group[b] = other, one

    def _copy(self) -> tuple[list[list[int]], list[int]]:
        return [table[:] for table in self.tables], self.out[:]
