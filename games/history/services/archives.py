"""Stores the finished matches that a club lacks.

A file is read twice, to check it and then to store it, so that no transaction grows with its size,
and memory only by an id for each match.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone

from games.clubs.selectors import People, find_merged_names, known_people, lock_club
from games.clubs.services import get_or_create_people
from games.history.formats.archive import ArchivedMatch
from games.history.formats.report import ImportReport
from games.history.formats.sources import MatchReader, ProgressCallback, ignore_progress
from games.history.selectors import known_ids
from games.lib.signals import results_changed
from games.matches.services import event_rows
from games.models import Club, EventSource, Import, Match, Seat, Status
from games.models.bulk import insert_models
from games.names import is_bot, name_key

# Small, because on SQLite every move waits while a batch is stored.
BATCH_SIZE = 25
# A clock that is a time zone ahead is forgiven; a match from next year would upset the ratings.
FUTURE_TOLERANCE = timedelta(days=1)


def store_matches(
    club: Club,
    file: MatchReader,
    imported_by: Import | None = None,
    progress: ProgressCallback = ignore_progress,
) -> int:
    """Returns how many matches were added. It passes over bad records, so preview first."""
    clock = _undated_finishes()
    batches = read_batches(club, file, ImportReport(), progress)
    return sum(len(store_batch(club, batch, clock, imported_by)) for batch in batches)


@transaction.atomic
def store_batch(
    club: Club,
    batch: Sequence[ArchivedMatch],
    clock: Iterator[datetime],
    imported_by: Import | None = None,
) -> list[Match]:
    # Two imports into one club take turns, so that neither adds what the other just has.
    lock_club(club)
    if not (new := filter_new_matches(club, batch, set())):
        return []
    people = get_or_create_people(
        club, [name for match in new for name in match.names if not is_bot(name)]
    )
    rows = [_build_rows(club, match, people, match.finished_at or next(clock)) for match in new]
    for match, _, _ in rows:
        match.imported_by = imported_by
    matches = Match.objects.bulk_create(match for match, _, _ in rows)
    for match, seats, _ in rows:
        for seat in seats:
            seat.match_id = match.pk
    insert_models([seat for _, seats, _ in rows for seat in seats])
    event_rows.insert_events({match: events for match, _, events in rows})
    results_changed.send(Match)
    return matches


def read_batches(
    club: Club, file: MatchReader, report: ImportReport, progress: ProgressCallback
) -> Iterator[list[ArchivedMatch]]:
    latest, people = timezone.now() + FUTURE_TOLERANCE, known_people(club)

    def fitting() -> Iterator[ArchivedMatch]:
        for where, match in file(report, progress):
            if match.finished_at and match.finished_at > latest:
                report.fault(f"{where}: “finished_at” is in the future.")
            elif clash := find_merged_names(match.names, people):
                report.fault(f"{where}: {clash}")
            else:
                yield match

    matches = fitting()
    while batch := list(islice(matches, BATCH_SIZE)):
        yield batch


def filter_new_matches(
    club: Club, batch: Sequence[ArchivedMatch], taken: set[str]
) -> list[ArchivedMatch]:
    """``taken`` holds the ids of those that are new but not stored yet, and gains these."""
    ids = [[each for each in (match.record_id, match.other_id) if each] for match in batch]
    known = known_ids(club, [each for own in ids for each in own])
    new = []
    for match, own in zip(batch, ids, strict=True):
        if known.isdisjoint(own) and taken.isdisjoint(own):
            taken.update(own)
            new.append(match)
    return new


def _undated_finishes() -> Iterator[datetime]:
    """Yields the time of import, a microsecond apart, which keeps the file's order."""
    moment = timezone.now()
    while True:
        yield (moment := moment + timedelta(microseconds=1))


def build_seats(match: Match, archived: ArchivedMatch, people: People) -> list[Seat]:
    seats = [
        Seat(
            match=match,
            number=number,
            player=people.get(name_key(name)),
            bot=name if is_bot(name) else "",
            joined=True,
            finished_at=match.finished_at,
        )
        for number, name in enumerate(archived.names)
    ]
    if result := archived.record.table_result:
        for seat, rank, score in zip(seats, *result, strict=True):
            seat.rank, seat.score = rank, score
    return seats


def _build_rows(
    club: Club, archived: ArchivedMatch, people: People, finished_at: datetime
) -> tuple[Match, list[Seat], list[event_rows.EventRow]]:
    record = archived.record
    match = Match(
        club=club,
        record_id=archived.record_id,
        other_id=archived.other_id,
        game=record.game.key,
        rules_version=record.game.version,
        options=record.options,
        rated=archived.rated,
        void_reason=archived.void_reason,
        status=Status.FINISHED,
        started_at=archived.started_at,
        finished_at=finished_at,
        turns=[0] * len(archived.names),
    )
    seats, events = build_seats(match, archived, people), []
    for step, (source, at) in zip(archived.steps, archived.stamps, strict=True):
        usual_source = EventSource.PLAYER if "seat" in step.event else EventSource.CHANCE
        events.append(
            event_rows.next_event_row(match, step, source or usual_source, at or finished_at)
        )
    if archived.steps:
        event_rows.apply_position(match, seats, archived.steps[-1].after, finished_at)
    return match, seats, events
