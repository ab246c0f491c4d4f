"""Stores the finished matches that a club lacks.

A file is read twice, to check it and then to store it, so that no transaction grows with its size,
and memory only by an id for each match.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.clubs.selectors import People, find_merged_names, lock_club, people_named
from games.clubs.services.guests import get_or_create_people
from games.clubs.services.repairs import within_day
from games.errors import Code, Refusal
from games.history.formats.archive import ArchivedMatch
from games.history.formats.report import ImportReport
from games.history.formats.results.collector import ZONE_SPREAD
from games.history.formats.sources import (
    LocatedMatch,
    MatchReader,
    ProgressCallback,
    ignore_progress,
)
from games.history.selectors.imports import known_ids
from games.history.services.archived_seasons import store_seasons
from games.history.services.identity import DIFFERS, by_player
from games.history.services.pacing import resting_afterwards
from games.lib.leases import note_headway
from games.lib.signals import results_changed
from games.matches.services import event_rows
from games.models import Club, EventSource, Import, ImportedMatch, Match, Seat, Status
from games.models.bulk import insert_models
from games.names import is_bot

# Small, because on SQLite every move waits while a batch is stored.
BATCH_SIZE = 10
BATCH_EVENTS = 2_000


class Discarded(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.IMPORT_NOT_READY, "An organiser has stopped this import.")


def store_matches(
    club: Club,
    file: MatchReader,
    imported_by: Import | None = None,
    progress: ProgressCallback = ignore_progress,
) -> int:
    """Returns how many matches were added. It passes over bad records, so preview first."""
    clock, added = _undated_finishes(), 0
    for batch, _ in read_batches(club, file, ImportReport(), progress):
        with resting_afterwards() if imported_by else nullcontext():
            added += len(store_batch(club, batch, clock, imported_by))
    return added


@transaction.atomic
def store_batch(
    club: Club,
    batch: Sequence[ArchivedMatch],
    clock: Iterator[datetime],
    imported_by: Import | None = None,
) -> list[Match]:
    # Two imports into one club take turns, so that neither adds what the other just has.
    lock_club(club)
    if imported_by and not club.imports.filter(pk=imported_by.pk, stage=imported_by.stage).exists():
        raise Discarded
    store_seasons(club, [season for match in batch for season in match.seasons], imported_by)
    known = _known_among(club, batch)
    new = filter_new_matches(batch, known, set())
    people = get_or_create_people(club, _people_in(new))
    matches = insert_matches(club, new, people, clock, imported_by) if new else []
    if imported_by:
        _record_as_held(imported_by, batch, known | {m.record_id: m.pk for m in matches})
        if matches:
            note_headway(imported_by)
    return matches


def insert_matches(
    club: Club,
    new: Sequence[ArchivedMatch],
    people: People,
    clock: Iterator[datetime],
    imported_by: Import | None = None,
) -> list[Match]:
    rows = [
        _build_rows(club, match, people, finish_of(club, match) or next(clock)) for match in new
    ]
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


def _record_as_held(holder: Import, batch: Sequence[ArchivedMatch], known: dict[str, int]) -> None:
    rows = [
        ImportedMatch(held_by=holder, match_id=known[stored], digest=m.digest, other_id=m.other_id)
        for m in batch
        if (stored := next((each for each in m.ids if each in known), None))
    ]
    # A file can hold a match twice, and an interrupted import does its batches again.
    ImportedMatch.objects.bulk_create(rows, ignore_conflicts=True)


def _known_among(club: Club, matches: Sequence[ArchivedMatch]) -> dict[str, int]:
    return known_ids(club, [each for match in matches for each in match.ids])


def _people_in(matches: Sequence[ArchivedMatch]) -> list[str]:
    return [name for match in matches for name in match.names if not is_bot(name)]


def read_batches(
    club: Club, file: MatchReader, report: ImportReport, progress: ProgressCallback
) -> Iterator[tuple[list[ArchivedMatch], dict[str, int]]]:
    """Yields each with the ids in it that the club knew when it was read."""
    # A match from next year would upset the ratings.
    latest, located = timezone.now() + ZONE_SPREAD, file(report, progress)
    while some := _take_a_batch(located):
        matches, batch = [match for _, match in some], []
        people, known = people_named(club, _people_in(matches)), _known_among(club, matches)
        _warn_of_differences(some, known, people, report)
        for where, match in some:
            # One that the club has needs no check: its players may have been merged since.
            if not known.keys().isdisjoint(match.ids):
                batch.append(match)
            elif (finish := finish_of(club, match)) and finish > latest:
                report.fault(f"{where}: “finished_at” is in the future.")
            elif clash := find_merged_names(match.names, people):
                report.fault(f"{where}: {clash}")
            else:
                batch.append(match)
        yield batch, known


def _take_a_batch(located: Iterator[LocatedMatch]) -> list[LocatedMatch]:
    batch, events = [], 0
    for where, match in located:
        batch.append((where, match))
        events += len(match.steps)
        if len(batch) == BATCH_SIZE or events >= BATCH_EVENTS:
            break
    return batch


def _warn_of_differences(
    some: Sequence[LocatedMatch], known: dict[str, int], people: People, report: ImportReport
) -> None:
    """For an archive's offline results. A results file's were compared as they got their ids."""
    compared = [
        (where, known[match.record_id], by_player(match.names, result.ranks, people))
        for where, match in some
        if (result := match.record.table_result) and not match.digest and match.record_id in known
    ]
    stored = defaultdict(set)
    seats = Seat.objects.filter(match__in=[pk for _, pk, _ in compared], match__last_event__lt=0)
    for pk, player, rank in seats.values_list("match", "player", "rank"):
        stored[pk].add((player, rank))
    for where, pk, ranks in compared:
        if stored.get(pk, ranks) != ranks:
            report.warn(f"{where}: {DIFFERS}")


def filter_new_matches(
    batch: Sequence[ArchivedMatch], known: dict[str, int], taken: set[str]
) -> list[ArchivedMatch]:
    """``taken`` holds the ids of those that are new but not stored yet, and gains these."""
    new = []
    for match in batch:
        if known.keys().isdisjoint(match.ids) and taken.isdisjoint(match.ids):
            taken.update(match.ids)
            new.append(match)
    return new


def finish_of(club: Club, match: ArchivedMatch) -> datetime | None:
    """An offline result keeps its day, in whatever time zone its record was written."""
    at, day = match.finished_at, match.played_on
    if day is None or club.day_of(at) == day:
        return at
    start, end = club.span_of(day)
    return within_day(club, day, at or start + (end - start) / 2)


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
            player=people.get(name),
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
