"""Works out a tournament's standings from its results. Players are numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from games.rules.position import places

# Last place gets nothing, and the rest are evenly spaced, so the mean is the same at any table.
FOR_A_WIN = 6

Scale = tuple[float, ...] | None
"""Points by place, or None for the default."""


class Result(NamedTuple):
    round: int | None
    ranks: Mapping[int, int]
    is_final: bool = False


class Allowance(NamedTuple):
    """The mean points of a table of this size, for sitting out or for a table that was settled."""

    round: int | None
    player: int
    table_size: int
    is_final: bool = False


@dataclass
class Row:
    player: int
    rank: int = 0
    played: int = 0
    wins: int = 0
    final_place: int | None = None
    opposition: Fraction = Fraction()
    """The mean points of those whom they met."""
    gains: list[tuple[int | None, Fraction]] = field(default_factory=list)
    """Each with its round."""

    @property
    def points(self) -> Fraction:
        return sum((gain for _, gain in self.gains), Fraction())


def in_words(points: Fraction) -> str:
    return f"{round(float(points), 2):g}"


def points_by_place(scale: Scale, size: int) -> list[Fraction]:
    if scale is None:
        return [Fraction(FOR_A_WIN * (size - place), size - 1) for place in range(1, size + 1)]
    return [Fraction(str(each)) for each in [*scale, *[0] * size][:size]]


@lru_cache(maxsize=1000)
def mean_points(scale: Scale, size: int, first: int = 1, count: int | None = None) -> Fraction:
    """Gives the mean of so many places from the first, or of the whole table."""
    shared = points_by_place(scale, size)[first - 1 :][:count]
    return sum(shared, Fraction()) / len(shared)


def standings(
    entrants: Iterable[int],
    results: Sequence[Result],
    allowances: Iterable[Allowance],
    scale: Scale,
) -> list[Row]:
    """Ranks by place in the final, then by points, wins, and the opponents' mean points."""
    rows = {player: Row(player) for player in entrants}
    opponents: dict[int, list[int]] = {player: [] for player in rows}
    for result in results:
        ranks = list(result.ranks.values())
        for player, rank in result.ranks.items():
            row = rows.setdefault(player, Row(player))
            row.gains.append(
                (result.round, mean_points(scale, len(ranks), rank, ranks.count(rank)))
            )
            row.played, row.wins = row.played + 1, row.wins + (rank == 1)
            row.final_place = rank if result.is_final else row.final_place
            opponents.setdefault(player, []).extend(result.ranks.keys() - {player})
    for each in allowances:
        row = rows.setdefault(each.player, Row(each.player))
        row.gains.append((each.round, mean_points(scale, each.table_size)))
        row.final_place = 1 if each.is_final else row.final_place
    points = {player: row.points for player, row in rows.items()}
    for player, met in opponents.items():
        rows[player].opposition = sum((points[each] for each in met), Fraction()) / (len(met) or 1)
    merits = [
        (row.final_place or len(rows) + 1, -points[row.player], -row.wins, -row.opposition)
        for row in rows.values()
    ]
    for row, rank in zip(rows.values(), places(merits), strict=True):
        row.rank = rank
    return sorted(rows.values(), key=lambda row: row.rank)
