"""Checking finished matches against a club, and storing those that it lacks.

A file is read twice, to check it and then to store it, so that neither memory nor any
transaction grows with its size.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from games.files.archive import ArchivedMatch
from games.files.remarks import Remarks
from games.files.sources import Readable
from games.models import Club, Import, Match, Player, Seat, Source, Status
from games.models.bulk import insert_models
from games.names import is_bot, name_key
from games.rules.words import listed
from games.selectors.clubs import lock_club
from games.services import ledger
from games.services.signals import results_changed

# Small, because on SQLite every move waits while a batch is stored.
BATCH_SIZE = 25
SAMPLE_SIZE = 10
MAX_NAMES_SHOWN = 500
# A clock that is a time zone ahead is forgiven; a match from next year would upset the ratings.
FUTURE_TOLERANCE = timedelta(days=1)

Progress = Callable[[float], None]
People = dict[str, Player]


@dataclass
class Preview(Remarks):
    """What storing a file would do. Each list of names is of those in the new matches."""

    new: int = 0
    already_there: int = 0
    members: list[str] = field(default_factory=list)
    guests: list[str] = field(default_factory=list)
    new_guests: list[str] = field(default_factory=list)
    sample: list[str] = field(default_factory=list)


def unwatched(share: float) -> None:
    pass


def check(club: Club, file: Readable, progress: Progress = unwatched) -> Preview:
    preview, people = Preview(), known_people(club)
    named: dict[str, str] = {}
    for batch in _batches(club, file, preview, progress):
        new = _new_among(club, batch)
        preview.new += len(new)
        preview.already_there += len(batch) - len(new)
        preview.sample += [
            _in_words(club, match) for match in new[: SAMPLE_SIZE - len(preview.sample)]
        ]
        if len(named) < MAX_NAMES_SHOWN:
            named = {name_key(n): n for match in new for n in match.names if not is_bot(n)} | named
    for key, name in sorted(named.items()):
        if (person := people.get(key)) is None:
            preview.new_guests.append(name)
        else:
            group = preview.guests if person.is_guest else preview.members
            group.append(str(person) if person.name_key == key else f"{name} (now {person})")
    return preview


def store(
    club: Club, file: Readable, imported_by: Import | None = None, progress: Progress = unwatched
) -> int:
    """The number of matches that were added. Bad records are passed over: ``check`` first."""
    clock = _undated_finishes()
    batches = _batches(club, file, Remarks(), progress)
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
    if not (new := _new_among(club, batch)):
        return []
    people = people_named(club, [name for match in new for name in match.names if not is_bot(name)])
    rows = [_rows(club, match, people, match.finished_at or next(clock)) for match in new]
    for match, _, _ in rows:
        match.imported_by = imported_by
    matches = Match.objects.bulk_create(match for match, _, _ in rows)
    for match, seats, _ in rows:
        for seat in seats:
            seat.match_id = match.pk
    insert_models([seat for _, seats, _ in rows for seat in seats])
    ledger.append({match: events for match, _, events in rows})
    results_changed.send(Match)
    return matches


def known_ids(club: Club, ids: Sequence[str]) -> set[str]:
    by_id = club.matches.filter(record_id__in=ids).values_list("record_id", flat=True)
    return set(by_id.union(club.matches.filter(other_id__in=ids).values_list("other_id")))


def known_people(club: Club) -> People:
    """By name key: the club's member of that name, or else its guest, or whom that guest became."""
    guests = club.guests.select_related("merged_into")
    people = {guest.name_key: guest.merged_into or guest for guest in guests}
    return people | {each.name_key: each for each in Player.objects.filter(memberships__club=club)}


def people_named(club: Club, names: Sequence[str]) -> People:
    """As above, with a new guest for each of these names that the club does not know."""
    people = known_people(club)
    for name in names:
        if name_key(name) not in people:
            people[name_key(name)] = club.guests.create(
                username=name, password=make_password(None), is_active=False
            )
    return people


def clash_among(names: Sequence[str], people: People) -> str | None:
    seated = [people[key] for key in map(name_key, names) if key in people]
    if len(set(seated)) < len(seated):
        return f"Two of {listed(names)} have been merged into one player."
    return None


def _batches(
    club: Club, file: Readable, remarks: Remarks, progress: Progress
) -> Iterator[list[ArchivedMatch]]:
    latest, people = timezone.now() + FUTURE_TOLERANCE, known_people(club)

    def fitting() -> Iterator[ArchivedMatch]:
        for where, match in file(remarks, progress):
            if match.finished_at and match.finished_at > latest:
                remarks.fault(f"{where}: “finished_at” is in the future.")
            elif clash := clash_among(match.names, people):
                remarks.fault(f"{where}: {clash}")
            else:
                yield match

    matches = fitting()
    while batch := list(islice(matches, BATCH_SIZE)):
        yield batch


def _new_among(club: Club, batch: Sequence[ArchivedMatch]) -> list[ArchivedMatch]:
    ids = [[each for each in (match.record_id, match.other_id) if each] for match in batch]
    known = known_ids(club, [each for own in ids for each in own])
    new = []
    for match, own in zip(batch, ids, strict=True):
        if known.isdisjoint(own):
            known.add(match.record_id)
            new.append(match)
    return new


def _in_words(club: Club, match: ArchivedMatch) -> str:
    ranks = (
        match.record.table_result.ranks if match.record.table_result else match.steps[-1][2].ranks
    )
    placed = ", ".join(
        f"{rank}. {name}" for rank, name in sorted(zip(ranks or (), match.names, strict=True))
    )
    day = club.day_of(match.finished_at)
    when = f"{day.day} {day:%b %Y}" if day else "Undated"
    return f"{when}, {match.record.game.title}: {placed}"


def _undated_finishes() -> Iterator[datetime]:
    """The time of import, a microsecond apart, which keeps the file's order."""
    moment = timezone.now()
    while True:
        yield (moment := moment + timedelta(microseconds=1))


def seats_of(match: Match, archived: ArchivedMatch, people: People) -> list[Seat]:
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


def _rows(
    club: Club, archived: ArchivedMatch, people: People, finished_at: datetime
) -> tuple[Match, list[Seat], list[ledger.EventRow]]:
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
    seats, events = seats_of(match, archived, people), []
    for step, (source, at) in zip(archived.steps, archived.stamps, strict=True):
        usual_source = Source.PLAYER if "seat" in step[1] else Source.CHANCE
        events.append(ledger.event_row(match, step, source or usual_source, at or finished_at))
    if archived.steps:
        ledger.note_position(match, seats, archived.steps[-1][2], finished_at)
    return match, seats, events
