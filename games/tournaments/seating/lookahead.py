"""Looks ahead in a cup, since a round with no repeated opponents can still force one later.

A plan is a way to seat every round that is left with no repeat. The cup keeps one, and follows it
whenever the round that the standings ask for would leave no other.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from games.tournaments.seating.cup import Round, seat_round, table_sizes

Plan = list[list[list[int]]]
"""Rounds, of tables, of players."""
Turns = Mapping[int, tuple[int, ...]]

# Each search is bounded by work and not by time, so that its result depends on the seed alone.
MOST_STEPS = 60_000
STEPS_A_TRY = 2000


def seat_with_plan(
    standing: Sequence[int],
    seats: range,
    met: Mapping[frozenset[int], int],
    turns: Turns,
    rounds: int,
    kept: Plan,
    rng: Random,
) -> tuple[Round, Plan]:
    """Seats the first of so many rounds, as ``seat_round`` does, and plans the others."""
    wanted = seat_round(standing, seats, met, turns, rng)
    cup = _Cup(standing, seats, met, turns, rng)
    if rounds == 1 and cup.allows([wanted.tables]):
        return wanted, []
    if not cup.is_worth_planning(rounds):
        return wanted, []
    for plan in cup.plans(rounds, wanted.tables, kept[:rounds]):
        if len(plan) == rounds and cup.allows(plan):
            place = {player: n for n, player in enumerate(standing)}.__getitem__
            tables = [sorted(table, key=place) for table in plan[0]]
            tables.sort(key=lambda table: place(table[0]))
            return Round(tables, cup.left_out_of(tables)), plan[1:]
    return wanted, []


def _pairs(tables: Sequence[Sequence[int]]) -> list[frozenset[int]]:
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


class _Cup:
    def __init__(
        self,
        players: Sequence[int],
        seats: range,
        met: Mapping[frozenset[int], int],
        turns: Turns,
        rng: Random,
    ) -> None:
        self.players, self.turns, self.rng = list(players), turns, rng
        self.sizes = table_sizes(len(players), seats)
        here = set(players)
        self.met = {pair for pair, times in met.items() if times and pair <= here}

    def is_worth_planning(self, rounds: int) -> bool:
        """Not where a repeat must come, nor where so few meet that no round can force one."""
        n, size = len(self.players), self.sizes[0]
        pairs = len(self.met) + rounds * sum(each * (each - 1) // 2 for each in self.sizes)
        return pairs <= n * (n - 1) // 2 and 2 * pairs * size > n * (n - size)

    def left_out_of(self, tables: Sequence[Sequence[int]]) -> list[int]:
        seated = {player for table in tables for player in table}
        return [player for player in self.players if player not in seated]

    def allows(self, plan: Plan) -> bool:
        """Whether it seats these players with no repeat, and they sit out in their turn."""
        for n, tables in enumerate(plan):
            out, turn = self.left_out_of(tables), self._turns_after(plan[:n])
            if sorted(map(len, tables)) != sorted(self.sizes):
                return False
            if len(out) != len(self.players) - sum(self.sizes):
                return False
            if sorted(map(turn, out)) != sorted(map(turn, self.players))[: len(out)]:
                return False
        pairs = [pair for tables in plan for pair in _pairs(tables)]
        return len(set(pairs) - self.met) == len(pairs)

    def _turns_after(self, plan: Plan) -> Callable[[int], tuple[int, ...]]:
        out = [player for tables in plan for player in self.left_out_of(tables)]
        return lambda each: (self.turns[each][0] + out.count(each), *self.turns[each][1:])

    def plans(self, rounds: int, first: list[list[int]], kept: Plan) -> Iterator[Plan]:
        """The best come first. Any may be short, or not allowed."""
        if self.allows([first]):
            yield self._completed([first], rounds)
        yield kept
        if not self.met:
            yield from self._turned(rounds)
        yield self._completed([], rounds)

    def _completed(self, start: Plan, rounds: int) -> Plan:
        """Adds round after round, and takes some back at a dead end."""
        plan, steps = list(start), 0
        while len(plan) < rounds and steps < MOST_STEPS:
            by_lot = self.rng.sample(self.players, len(self.players))
            playing = sorted(by_lot, key=self._turns_after(plan))[-sum(self.sizes) :]
            self.rng.shuffle(playing)
            used = self.met.union(*map(_pairs, plan))
            search = _Search(lambda a, b: frozenset((a, b)), set(used))
            if search.seat(playing, self.sizes):
                plan.append(search.tables)
            else:
                del plan[self.rng.randint(len(start), len(plan)) :]
            steps += search.steps + len(used) // 10
        return plan

    def _turned(self, rounds: int) -> Iterator[Plan]:
        """Puts the players in rings, and turns one round step by step to make the others.

        That finds the tight designs which chance never would, such as 15 players in 7 rounds.
        """
        n = len(self.players)
        lengths = [each for each in range(rounds, n + 1) if n % each <= len(self.sizes)][:3]
        steps = 0
        while lengths and steps < 3 * MOST_STEPS:
            rings = _Rings(n, self.rng.choice(lengths))
            search = _Search(rings.kind_of, {None})
            if search.seat(self.rng.sample(range(n), sum(self.sizes)), self.sizes):
                names = self.rng.sample(self.players, n)
                yield [
                    [[names[rings.turned(each, by)] for each in table] for table in search.tables]
                    for by in range(rounds)
                ]
            steps += search.steps + n * rounds


class _Rings:
    """Players are numbers from 0. Those who are left over from the rings stand still."""

    def __init__(self, players: int, length: int) -> None:
        self.length, self.in_rings = length, players - players % length

    def turned(self, player: int, by: int) -> int:
        if player >= self.in_rings:
            return player
        return player - player % self.length + (player + by) % self.length

    def kind_of(self, one: int, other: int) -> Hashable:
        """Pairs of one kind turn into each other. None is for one that turns into itself."""
        a, b = (one, other) if one < other else (other, one)
        if b >= self.in_rings:
            return (a // self.length, b) if a < self.in_rings else None
        rings, apart = (a // self.length, b // self.length), (b - a) % self.length
        if rings[0] != rings[1]:
            return *rings, apart
        return None if 2 * apart == self.length else (*rings, min(apart, self.length - apart))


class _Search:
    """Backtracks through the seatings of one round, for one in which no kind of pair recurs."""

    def __init__(self, kind_of: Callable[[int, int], Hashable], used: set[Hashable]) -> None:
        self.kind_of, self.used = kind_of, used
        self.tables: list[list[int]] = []
        self.steps = 0

    def seat(self, players: list[int], sizes: list[int]) -> bool:
        if not players:
            return True
        first, *others = players
        for size in dict.fromkeys(sizes):
            rest = list(sizes)
            rest.remove(size)
            for table in self._tables([first], others, size):
                self.tables.append(table)
                if self.seat([each for each in others if each not in table], rest):
                    return True
                self.tables.pop()
        return False

    def _tables(self, table: list[int], others: list[int], size: int) -> Iterator[list[int]]:
        """While one is yielded, its pairs count as used."""
        if len(table) == size:
            yield table
            return
        for n, player in enumerate(others):
            self.steps += 1
            if self.steps > STEPS_A_TRY:
                return
            kinds = {self.kind_of(each, player) for each in table}
            if len(kinds) == len(table) and self.used.isdisjoint(kinds):
                self.used |= kinds
                yield from self._tables([*table, player], others[n + 1 :], size)
                self.used -= kinds
