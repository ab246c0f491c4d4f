"""Storing finished matches from an archive."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from games.errors import Code, Malformed, Refusal
from games.files.archive import ArchivedMatch
from games.files.records import Entry
from games.models import Club, Match, MatchEvent, Player, Seat, Source
from games.names import is_bot, name_key
from games.rules.record import BadEvent
from games.rules.words import listed
from games.selectors.clubs import lock_club
from games.services import ledger
from games.services.signals import results_changed

# Small, because on SQLite every move waits while a batch is stored.
BATCH_SIZE = 25
MAX_FAULTS = 100
# A clock that is a time zone ahead is forgiven; a match from next year would upset the ratings.
FUTURE_TOLERANCE = timedelta(days=1)


@dataclass
class ImportReport:
    added: int = 0
    already_there: int = 0
    unfinished: int = 0
    faults: list[str] = field(default_factory=list)


def import_archive(club: Club, read: Callable[[], Iterable[Entry]]) -> ImportReport:
    """Store the finished matches that the club lacks, or nothing if any record is bad.

    The archive is read twice, to check it and then to store it, so that neither memory nor any
    transaction grows with its size.
    """
    report = ImportReport()
    for _ in _finished_matches(club, read(), report):
        pass
    if not report.faults:
        matches = _finished_matches(club, read(), ImportReport())
        clock = _undated_finishes()
        while batch := list(islice(matches, BATCH_SIZE)):
            added = _store(club, batch, clock)
            report.added += added
            report.already_there += len(batch) - added
    return report


def _finished_matches(
    club: Club, entries: Iterable[Entry], report: ImportReport
) -> Iterator[ArchivedMatch]:
    latest, people = timezone.now() + FUTURE_TOLERANCE, _known_people(club)
    for entry in entries:
        try:
            if entry.refusal:
                raise entry.refusal
            match = ArchivedMatch.parse(entry.value)
            if match.finished_at and match.finished_at > latest:
                raise Malformed("“finished_at” is in the future.")
            seated = [people[key] for key in map(name_key, match.names) if key in people]
            if len(set(seated)) < len(seated):
                raise Malformed(f"Two of {listed(match.names)} have been merged into one player.")
        except Refusal as refusal:
            if refusal.code is Code.MATCH_NOT_OVER:
                report.unfinished += 1
                continue
            event = f", event {refusal.index}" if isinstance(refusal, BadEvent) else ""
            report.faults.append(f"Line {entry.line}{event}: {refusal.detail}")
            if len(report.faults) == MAX_FAULTS:
                return
        else:
            yield match


def _undated_finishes() -> Iterator[datetime]:
    """The time of import, a microsecond apart, which keeps the file's order."""
    moment = timezone.now()
    while True:
        yield (moment := moment + timedelta(microseconds=1))


@transaction.atomic
def _store(club: Club, batch: list[ArchivedMatch], clock: Iterator[datetime]) -> int:
    # Two imports into one club take turns, so that neither adds what the other just has.
    lock_club(club)
    stored = club.matches.filter(record_id__in=[archived.record_id for archived in batch])
    known = set(stored.values_list("record_id", flat=True))
    new = []
    for archived in batch:
        if archived.record_id not in known:
            known.add(archived.record_id)
            new.append(archived)
    people = _people(club, [name for match in new for name in match.names if not is_bot(name)])
    rows = [_rows(club, match, people, match.finished_at or next(clock)) for match in new]
    Match.objects.bulk_create(match for match, _, _ in rows)
    Seat.objects.bulk_create(seat for _, seats, _ in rows for seat in seats)
    MatchEvent.objects.bulk_create(event for _, _, events in rows for event in events)
    if new:
        results_changed.send(Match)
    return len(new)


def _known_people(club: Club) -> dict[str, Player]:
    """By name key: the club's member of that name, or else its guest, or whom that guest became."""
    guests = club.guests.select_related("merged_into")
    people = {guest.name_key: guest.merged_into or guest for guest in guests}
    return people | {each.name_key: each for each in Player.objects.filter(memberships__club=club)}


def _people(club: Club, names: list[str]) -> dict[str, Player]:
    """As above, with a new guest for each of these names that the club does not know."""
    people = _known_people(club)
    for name in names:
        if name_key(name) not in people:
            people[name_key(name)] = club.guests.create(
                username=name, password=make_password(None), is_active=False
            )
    return people


def _rows(
    club: Club, archived: ArchivedMatch, people: dict[str, Player], finished_at: datetime
) -> tuple[Match, list[Seat], list[MatchEvent]]:
    record = archived.record
    match = Match(
        club=club,
        record_id=archived.record_id,
        game=record.game.key,
        rules_version=record.game.version,
        options=record.options,
        rated=archived.rated,
        started_at=archived.started_at,
        turns=[0] * len(archived.names),
    )
    seats = [
        Seat(
            match=match,
            number=number,
            player=people.get(name_key(name)),
            bot=name if is_bot(name) else "",
            joined=True,
        )
        for number, name in enumerate(archived.names)
    ]
    events = []
    for step, (source, at) in zip(archived.steps, archived.stamps, strict=True):
        usual_source = Source.PLAYER if "seat" in step[1] else Source.CHANCE
        events.append(ledger.event_row(match, step, source or usual_source, at or finished_at))
    ledger.note_position(match, seats, archived.steps[-1][2], finished_at)
    return match, seats, events
