"""Reading back through a club's matches for a page of cases.

A row for each case would take nearly as much room as the matches do. So there is no index, and a
page is bounded by how far back it looks.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from analytics.models import Analysis
from analytics.scopes.selectors import Scope
from games.errors import Malformed
from games.matches.selectors.lookups import prefetch_seats
from games.models import Match, Seat
from games.web.pagination import CursorPagination

MOST_MATCHES_READ = 1000
READ_AT_ONCE = 50
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
CURSOR = re.compile(r"(-?[0-9]{1,16})_([0-9]{1,17})_([0-9]{1,9})_([0-9])")


class Found(NamedTuple):
    n: int
    seat: int
    text: str = ""
    """What follows the player's name."""


class Finder(NamedTuple):
    load: Callable[[QuerySet[Analysis]], QuerySet[Analysis]]
    """Says what to read with each analysis, and which of its long columns to leave."""
    find: Callable[[Analysis, Collection[int]], Iterable[Found]]
    """The cases of these seats in one match."""


class Cursor(NamedTuple):
    """A page holds the cases that come before this."""

    finished_at: datetime
    tiebreak: int
    n: int = 0
    seat: int = 0

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        if not (parts := CURSOR.fullmatch(text)):
            raise Malformed(CursorPagination.invalid_cursor_message)
        microseconds, *rest = map(int, parts.groups())
        return cls(EPOCH + microseconds * timedelta.resolution, *rest)

    def __str__(self) -> str:
        return "_".join(map(str, ((self.finished_at - EPOCH) // timedelta.resolution, *self[1:])))


@dataclass(frozen=True)
class ListedCase:
    match: Match
    n: int
    seat: Seat
    text: str

    @property
    def url(self) -> str:
        query = {"at": self.n, "story": self.seat.number}
        return reverse("review", args=[self.match.public_id], query=query)


class CasePage(NamedTuple):
    cases: list[ListedCase]
    next: Cursor | None


def with_moves(scope: Scope) -> QuerySet[Analysis]:
    """The scope's matches whose moves are known, latest first. It ignores the size of table."""
    found = scope.analyses.filter(cases__isnull=False).order_by("-finished_at", "-tiebreak")
    return found.filter(match__seats__player=scope.player) if scope.player else found


def seats_in(scope: Scope, players: list[int]) -> list[int]:
    """Those of a match that the scope is about."""
    if scope.table_size not in (None, len(players)):
        return []
    wanted = scope.player_ids
    return [seat for seat, player in enumerate(players) if wanted is None or player in wanted]


def latest_cases(scope: Scope, finder: Finder, cursor: str, limit: int) -> CasePage:
    start = Cursor.parse(cursor) if cursor else None
    found: list[tuple[int, Cursor, str]] = []
    analyses = finder.load(with_moves(scope))
    for read, analysis in enumerate(_from(analyses, start), start=1):
        match = (analysis.finished_at, analysis.tiebreak)
        seats = seats_in(scope, analysis.players)
        for n, seat, text in sorted(finder.find(analysis, seats), reverse=True) if seats else ():
            place = Cursor(*match, n, seat)
            if start is None or place < start:
                found.append((analysis.match_id, place, text))
        if len(found) > limit:
            return CasePage(_listed(found[:limit]), found[limit - 1][1])
        if read == MOST_MATCHES_READ:
            return CasePage(_listed(found), Cursor(*match))
    return CasePage(_listed(found), None)


def _from(analyses: QuerySet[Analysis], start: Cursor | None) -> Iterator[Analysis]:
    wanted = _up_to(*start[:2]) if start else Q()
    while some := list(analyses.filter(wanted)[:READ_AT_ONCE]):
        yield from some
        wanted = _up_to(some[-1].finished_at, some[-1].tiebreak - 1)


def _up_to(finished_at: datetime, tiebreak: int) -> Q:
    return Q(finished_at__lte=finished_at) & ~Q(finished_at=finished_at, tiebreak__gt=tiebreak)


def matches_by_id(ids: Iterable[int]) -> dict[int, Match]:
    return Match.objects.select_related("club").prefetch_related(prefetch_seats()).in_bulk(set(ids))


def _listed(found: list[tuple[int, Cursor, str]]) -> list[ListedCase]:
    matches = matches_by_id(pk for pk, _, _ in found)
    return [
        ListedCase(matches[pk], place.n, matches[pk].seat_list[place.seat], text)
        for pk, place, text in found
    ]
