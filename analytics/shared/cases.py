"""The explorer's cases, and the grids in which they are summed.

A grid has a cell for each measure, situation and move of its game. So its size does not depend on
the number of matches, and any question is a sum over some of its cells.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from math import prod
from typing import Any, NamedTuple

import numpy as np
import orjson

from analytics.shared.chances import Array
from analytics.shared.gaps import Sample

# A share or a chance is counted in this many parts.
CASE_PARTS = 1000
# With fewer cases than this, an answer leans on strong play.
FEWEST_CASES = 30

Shape = tuple[int, int, int]
"""The numbers of measures, situations and moves."""


class Measure(IntEnum):
    """A game whose cases have no more to tell keeps only the first few."""

    CASES = 0
    WON = 1
    TOOK = 2
    # Over every case in which the move could have been made, whether or not it was.
    STRONG_SHARE = 3
    OFFERED = 4
    OFFERED_VALUE = 5
    OFFERED_SQUARES = 6
    # Over the cases in which it was chosen.
    CHOSEN = 7
    CHOSEN_VALUE = 8
    CHOSEN_SQUARES = 9


class Verdict(NamedTuple):
    """What the coach makes of each move that a case allowed, in ``CASE_PARTS``."""

    moves: list[int]
    shares: list[int]
    values: list[int]
    """The chance to win, less that of strong play's mix."""


class Case(NamedTuple):
    n: int
    seat: int
    situation: int
    move: int = 0
    took: int = 0
    verdict: Sequence[list[int]] | None = None


def grid_of(shape: Shape, cases: Iterable[tuple[Case, bool]]) -> Array:
    """Of these cases, each with whether its seat went on to win."""
    _, situations, moves = shape
    size = situations * moves
    # By their places in the flattened grid, which NumPy counts fastest.
    cells: list[int] = []
    judged: list[tuple[int, int, int, int]] = []
    for case, won in cases:
        cell = case.situation * moves + case.move
        cells.append(cell)
        if won:
            cells.append(cell + size * Measure.WON)
        if case.took:
            cells.append(cell + size * Measure.TOOK)
        if case.verdict:
            judged += _verdict_entries(case)
    grid = np.bincount(np.array(cells, np.int64), minlength=prod(shape)).reshape(shape)
    if judged:
        *places, amounts = np.array(judged).T
        np.add.at(grid, tuple(places), amounts)
    return grid


def _verdict_entries(case: Case) -> Iterator[tuple[int, int, int, int]]:
    options = list(zip(*case.verdict or (), strict=True))
    for move, share, value in options:
        yield Measure.STRONG_SHARE, case.situation, move, share
        # A move that was forced says nothing of its worth.
        if len(options) > 1:
            for first in (Measure.OFFERED, Measure.CHOSEN)[: 1 + (move == case.move)]:
                for power in range(3):
                    yield first + power, case.situation, move, value**power


def values_in(sums: Array, first: Measure) -> Sample:
    """Of ``OFFERED`` or ``CHOSEN``, as shares of a win. ``sums`` has a number for each measure."""
    size, total, squares = map(int, sums[first : first + 3])
    return Sample(size, total / CASE_PARTS, squares / CASE_PARTS**2)


def with_verdicts(cases: Iterable[Case], verdicts: Mapping[str, Any]) -> list[Case]:
    return [case._replace(verdict=verdicts.get(str(case.n))) for case in cases]


def pack(value: object) -> bytes:
    """As JSON they would take five times the room, and more than their match's events."""
    return zlib.compress(orjson.dumps(value, default=list, option=orjson.OPT_NON_STR_KEYS))


def unpack(stored: bytes | memoryview) -> Any:
    return orjson.loads(zlib.decompress(stored))


def unpack_cases(stored: bytes | memoryview | None) -> list[Case]:
    return [Case(*each) for each in unpack(stored)] if stored else []


def pack_grid(grid: Array) -> bytes:
    """In the narrowest integers that hold it, since zlib's time goes by the byte."""
    largest = max(int(grid.max()), -int(grid.min()))
    width = next(width for width in (1, 2, 4, 8) if largest.bit_length() < 8 * width)
    return zlib.compress(grid.astype(f"<i{width}").tobytes(), level=1)


def unpack_grid(shape: Shape, stored: bytes | memoryview | None) -> Array:
    if not stored:
        return np.zeros(shape, np.int64)
    cells = zlib.decompress(stored)
    return np.frombuffer(cells, f"<i{len(cells) // prod(shape)}").astype(np.int64).reshape(shape)
