"""A finished match as any source tells it: a sheet, an app, an archive, a form or the database."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from games.names import display_name, name_key, spelling_key
from games.rules.registry import get_game

TABLE_ID, APP_ID = "table:", "bgstats:"


class Line(NamedTuple):
    """How one seat fared."""

    who: int | str
    """A player's primary key, or the key of a name that the club has no player for."""
    name: str
    rank: int
    score: int | None
    is_erased: bool = False
    """The account is closed, so a file may know it by a name that the club has forgotten."""


@dataclass(slots=True, eq=False)
class Copy:
    game: str
    day: date | None
    lines: tuple[Line, ...]
    rated: bool = True
    moves: str = ""
    """Their fingerprint, if they are known."""
    record_id: str = ""
    other_id: str = ""
    is_day_assumed: bool = False

    def __str__(self) -> str:
        when, game, *placed = self.in_parts()
        return f"{when}, {game}: {', '.join(placed)}"

    def in_parts(self) -> list[str]:
        in_order = sorted(self.lines, key=lambda line: (line.rank, name_key(line.name)))
        return [
            f"{self.day.day} {self.day:%b %Y}" if self.day else "Undated",
            get_game(self.game).title,
            *(
                f"{rank}. {display_name(name)}{'' if score is None else f' ({score})'}"
                for _, name, rank, score, _ in in_order
            ),
        ]

    @property
    def ranks(self) -> frozenset[tuple[int | str, int]]:
        return frozenset((line.who, line.rank) for line in self.lines)

    @property
    def scores(self) -> frozenset[tuple[int | str, int]]:
        return frozenset((line.who, line.score) for line in self.lines if line.score is not None)

    @property
    def spelling(self) -> str:
        """A hash of the day, names and ranks as they are spelt. Stored ids hold it."""
        return self._hash(self.day)

    @property
    def wording(self) -> str:
        """As ``spelling``, but of all that the source says."""
        day, scores = None if self.is_day_assumed else self.day, self.scores_by_rank
        return self._hash(day, *([scores, self.moves] if scores else []))

    @property
    def scores_by_rank(self) -> tuple[tuple[int, int], ...]:
        scored = ((line.rank, line.score) for line in self.lines if line.score is not None)
        return tuple(sorted(scored))

    def _hash(self, day: date | None, *more: object) -> str:
        seats = sorted((spelling_key(line.name), line.rank) for line in self.lines)
        return _digest([self.game, str(day), *map(list, zip(*seats, strict=True)), *more])

    def lines_in(self, other: "Copy") -> list[Line] | None:
        """The other's line for each of these, if the two tell of one result, whatever its day."""
        left, twins = list(other.lines), []
        for line in self.lines:
            twin = min(left, key=lambda each: _distance(line, each), default=None)
            if twin is None or _distance(line, twin) == _APART:
                return None
            left.remove(twin)
            twins.append(twin)
        return twins if self.game == other.game and not left else None

    def is_fuller_than(self, other: "Copy") -> bool:
        """Of two that tell of one result."""
        if self.moves or other.moves:
            return not other.moves
        pairs = zip(self.lines, self.lines_in(other) or (), strict=False)
        return any(own.score is not None and twin.score is None for own, twin in pairs)


@dataclass(slots=True, eq=False)
class Stored(Copy):
    pk: int = 0
    public_id: str = ""
    revision: int = 0
    is_void: bool = False
    is_fixed: bool = False
    """It was played here or at a tournament's table, so no file can change its result."""
    marks: set[str] = field(default_factory=set)
    """How earlier files worded it, and the ids that they gave it."""

    @property
    def question_id(self) -> str:
        """An answer holds only for the result as it was shown."""
        return f"{self.public_id}-{self.revision}"

    def can_give_way_to(self, copy: Copy) -> bool:
        return not self.is_fixed and self.moves in ("", copy.moves)


_APART = 3


def _distance(line: Line, other: Line) -> int:
    if line.rank != other.rank or len({line.score, other.score} - {None}) > 1:
        return _APART
    is_forgotten = other.is_erased and isinstance(line.who, str)
    ways = (line.who == other.who, name_key(line.name) == name_key(other.name), is_forgotten, True)
    return ways.index(True)


def fingerprint(snapshot: Mapping[str, Any], events: int) -> str:
    """The last position holds a shuffle, so it tells matches apart with no event being read."""
    return _digest([snapshot, events])


def spelling_in(record_id: str) -> str:
    is_of_a_table = record_id.startswith(TABLE_ID)
    return record_id.removeprefix(TABLE_ID).partition(".")[0] if is_of_a_table else ""


def _digest(content: Iterable[object]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:24]
