"""Finds which rows are one play, in a sheet with a row for each player."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from games.errors import Malformed
from games.history.formats.results.ranking import rank
from games.history.formats.results.spreadsheets.placings import Mention, placings_of
from games.rules.position import places
from games.rules.protocol import Game


class PlayerRow(NamedTuple):
    number: int
    play: tuple[str, ...]
    """What it has under Play, or Round and Table. Empty if it has nothing."""
    cue: tuple[str, ...]
    """Its time and place, as they are written."""
    is_after_a_gap: bool
    mentions: list[Mention] | None = None
    """None if it cannot be read."""


class _Split(NamedTuple):
    """The best way to split the first rows into plays."""

    cost: tuple[int, int]
    """Its plays with a shared win, and all its plays."""
    is_unique: bool
    last_start: int


def plays_among(game: Game[Any], rows: Sequence[PlayerRow]) -> list[list[PlayerRow]]:
    """Groups one day's rows of one game. Raises ``Malformed`` if they fit in several ways."""
    written = Counter(row.play for row in rows if row.play)
    # A number may be written on a play's first row alone.
    if rows[0].play and (written.total() == len(rows) or max(written.values()) == 1):
        plays: dict[tuple[str, ...], list[PlayerRow]] = {}
        number = rows[0].play
        for row in rows:
            plays.setdefault(number := row.play or number, []).append(row)
        return list(plays.values())
    runs = [list(rows)]
    for starts_a_play in (
        lambda above, row: row.cue != above.cue,
        lambda _, row: row.is_after_a_gap,
    ):
        runs = [part for run in runs for part in _cut(game, run, starts_a_play)]
    return [play for run in runs for play in _split(game, run)]


def _cut(
    game: Game[Any], rows: list[PlayerRow], starts_a_play: Callable[[PlayerRow, PlayerRow], bool]
) -> list[list[PlayerRow]]:
    """Cuts at another time or an empty row, unless that would leave too few for a play."""
    parts = [rows[:1]]
    for above, row in pairwise(rows):
        if starts_a_play(above, row):
            parts.append([])
        parts[-1].append(row)
    return parts if min(map(len, parts)) >= game.seats[0] else [rows]


def _split(game: Game[Any], rows: Sequence[PlayerRow]) -> list[list[PlayerRow]]:
    """Cuts the rows into runs that are each a whole play: the fewest, with the fewest ties."""
    best, end = _best_splits(game, rows, in_order=False), len(rows)
    if end not in best and end <= game.seats[-1] and len({row.play for row in rows} - {()}) < 2:
        # As one play, it will say for itself what is wrong with it.
        return [list(rows)]
    if end in best and not best[end].is_unique:
        # Of equally good ways, one may have every play in its finishing order.
        tidy = _best_splits(game, rows, in_order=True)
        best = tidy if end in tidy and tidy[end].cost == best[end].cost else best
    if end not in best or not best[end].is_unique:
        raise Malformed(
            f"Nothing says where each play ends, from here to row {rows[-1].number}: "
            "give each row the number of its play, in a column called Play."
        )
    plays = []
    while end:
        plays.append(list(rows[best[end].last_start : end]))
        end = best[end].last_start
    return plays[::-1]


def _best_splits(
    game: Game[Any], rows: Sequence[PlayerRow], *, in_order: bool
) -> dict[int, _Split]:
    """Maps each number of first rows that can be cut into plays to the best way."""
    best = {0: _Split((0, 0), True, 0)}
    for end in range(1, len(rows) + 1):
        ways = []
        for start in (end - size for size in game.seats if end - size in best):
            ranks, (ties, count) = _ranks(game, rows[start:end]), best[start].cost
            if ranks and (not in_order or ranks == sorted(ranks)):
                cost = (ties + (ranks.count(1) > 1), count + 1)
                ways.append(_Split(cost, best[start].is_unique, start))
        if ways:
            first, *others = sorted(ways)
            is_unique = first.is_unique and all(way.cost > first.cost for way in others)
            best[end] = first._replace(is_unique=is_unique)
    return best


def _ranks(game: Game[Any], rows: Sequence[PlayerRow]) -> list[int] | None:
    """Ranks these rows, if they are one whole play."""
    if any(row.mentions is None for row in rows) or len({row.play for row in rows} - {()}) > 1:
        return None
    try:
        placings = placings_of(game, [each for row in rows for each in row.mentions or ()])
        ranks = rank(game, placings)
    except Malformed:
        return None
    given = [each.place for each in placings if each.place]
    is_whole = given == places(given) or (given.count(1) == 1 and max(given) == len(set(given)))
    return ranks if is_whole else None
