"""Reads a club's finished matches as copies, to compare with those from a file or a form."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from games.clubs.selectors import People
from games.history.formats.archive import ArchivedMatch
from games.history.formats.copies import Copy, Line, Stored, fingerprint, spelling_in
from games.lib.snapshots import snapshot
from games.models import Club, ImportedMatch, Match, Seat, Status
from games.names import is_bot, name_key

MATCHES_A_QUERY = 500
_DATING = ("finished_at", "last_event", "imported_by__created_at")
_COLUMNS = (
    *("pk", "public_id", "record_id", "other_id", "revision", "game", "rated", "snapshot"),
    *("void_reason", "tournament", *_DATING),
)


def copy_of(club: Club, match: ArchivedMatch, people: People) -> Copy:
    last = match.steps[-1].after if match.steps else None
    result = match.record.table_result or match.steps[-1].after
    seats = zip(match.names, result.ranks or (), result.scores, strict=True)
    return Copy(
        game=match.record.game.key,
        day=match.played_on or club.day_of(match.finished_at),
        lines=tuple(
            Line(people[name].pk if name in people else name_key(name), name, rank, score)
            for name, rank, score in seats
        ),
        rated=match.rated and not any(map(is_bot, match.names)),
        moves=fingerprint(last.snapshot(), len(match.steps)) if last else "",
        record_id=match.record_id,
        other_id=match.other_id,
        is_day_assumed=match.is_day_assumed,
    )


def finished_matches(club: Club) -> QuerySet[Match]:
    return club.matches.filter(status=Status.FINISHED).order_by("finished_at", "pk")


# A cursor lasts through a pooler only inside a transaction.
@snapshot()
def stored_near(club: Club, copies: Sequence[Copy]) -> tuple[list[Stored], list[list[int]]]:
    """Reads only the matches that one of these could be, and says which each earlier file held."""
    days = {c.day + timedelta(days=n) for c in copies if c.day for n in (-1, 0, 1)}
    is_any_undated = any(copy.day is None for copy in copies)
    marks = {mark for c in copies for mark in (c.record_id, c.other_id, c.spelling, c.wording)}
    marks.discard("")
    files: dict[int, list[int]] = defaultdict(list)
    near: set[int] = set()
    holdings = ImportedMatch.objects.filter(held_by__club=club)
    for file, pk, *own in holdings.values_list("held_by", "match", "digest", "other_id").iterator():
        files[file].append(pk)
        if not marks.isdisjoint(own):
            near.add(pk)
    rows = finished_matches(club).values_list("pk", "record_id", "other_id", *_DATING, named=True)
    for row in rows.iterator():
        day, ids = _day_of(club, row), (row.record_id, row.other_id)
        is_marked = not marks.isdisjoint((*ids, *map(spelling_in, ids)))
        if is_any_undated or day is None or day in days or is_marked:
            near.add(row.pk)
    earlier = [held for held in files.values() if 2 * len(near.intersection(held)) >= len(held)]
    return list(stored_copies(club, sorted(near.union(*earlier)))), earlier


def stored_copies(club: Club, pks: Iterable[int]) -> Iterator[Stored]:
    pks = iter(pks)
    while some := list(islice(pks, MATCHES_A_QUERY)):
        lines, marks = _lines_of(some), defaultdict(set)
        held = ImportedMatch.objects.filter(match__in=some)
        for pk, *own in held.values_list("match", "digest", "other_id"):
            marks[pk].update(own)
        for row in (
            Match.objects.filter(pk__in=some).order_by("pk").values_list(*_COLUMNS, named=True)
        ):
            yield _stored(club, row, lines[row.pk], marks[row.pk])


def _stored(club: Club, row: Any, lines: list[Line], marks: set[str]) -> Stored:
    stored = Stored(
        game=row.game,
        day=_day_of(club, row),
        lines=tuple(lines),
        rated=row.rated and not any(is_bot(line.name) for line in lines),
        moves=fingerprint(row.snapshot, row.last_event + 1) if row.snapshot else "",
        record_id=row.record_id,
        other_id=row.other_id,
        pk=row.pk,
        public_id=row.public_id,
        revision=row.revision,
        is_void=bool(row.void_reason),
        is_fixed=bool(row.tournament) or row.record_id == row.public_id,
    )
    # A slip that was only typed, and then corrected, is forgotten. One in a file may come again.
    first = spelling_in(row.record_id) if row.imported_by__created_at else ""
    stored.marks = {*marks, first, spelling_in(row.other_id), stored.wording} - {""}
    return stored


def _day_of(club: Club, row: Any) -> date | None:
    """A record with no date was given the time of its import, which says nothing of its day."""
    finished_at: datetime = row.finished_at
    imported_at = row.imported_by__created_at
    is_undated = row.last_event >= 0 and imported_at and imported_at < finished_at
    return None if is_undated else club.day_of(finished_at)


def _lines_of(matches: Collection[int]) -> dict[int, list[Line]]:
    lines = defaultdict(list)
    of_player = ("player", "player__username", "player__is_active", "player__guest_of")
    seats = Seat.objects.filter(match__in=matches)
    for match, bot, rank, score, *player in seats.values_list(
        "match", "bot", "rank", "score", *of_player
    ):
        pk, name, is_active, guest_of = player
        is_erased = bool(pk) and not (is_active or guest_of)
        lines[match].append(Line(pk or bot, name or bot, rank, score, is_erased))
    return lines
