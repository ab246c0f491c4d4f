"""Writes a finished match's rows: for a new one, or over those of one that the club has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from games.clubs.selectors import People
from games.clubs.services.guests import get_or_create_people
from games.clubs.services.repairs import mark_for_analysis, note_changes, withdraw_results
from games.history.formats.archive import MAX_ID_LENGTH, ArchivedMatch
from games.history.formats.copies import TABLE_ID, Copy
from games.history.formats.sources import STEP
from games.lib.signals import results_changed
from games.matches.services import event_rows
from games.models import Club, EventSource, Match, Player, Seat, Status
from games.models.bulk import insert_models
from games.names import is_bot

Earlier = dict[str, Any]
"""A result as it was, in JSON."""
_RULES = ("game", "rules_version", "options")
_MOVES = ("started_at", "snapshot", "turns", "last_event")


class Rows(NamedTuple):
    """A match that is not saved yet. Nobody is seated, so they can be built with no lock."""

    told: ArchivedMatch
    match: Match
    seats: list[Seat]
    events: list[event_rows.EventRow]

    def seat(self, people: People) -> None:
        for seat, name in zip(self.seats, self.told.names, strict=True):
            seat.player = people.get(name)


def insert_matches(club: Club, new: Sequence[ArchivedMatch], people: People) -> list[Match]:
    clock = undated_finishes()
    rows = [build_rows(club, each, finish_of(club, each) or next(clock)) for each in new]
    return insert_built(club, rows, people)


def insert_built(club: Club, new: Sequence[Rows], people: People) -> list[Match]:
    """A name that ``people`` lacks is looked up, or becomes a guest."""
    people = with_everyone(club, [rows.told for rows in new], people)
    matches = Match.objects.bulk_create(rows.match for rows in new)
    for rows in new:
        rows.seat(people)
        for seat in rows.seats:
            seat.match_id = rows.match.pk
    insert_models([seat for rows in new for seat in rows.seats])
    event_rows.insert_events({rows.match: rows.events for rows in new})
    note_changes(matches)
    results_changed.send(Match)
    return matches


class UnusedIds:
    """Gives out ids that a locked club lacks."""

    def __init__(self, club: Club) -> None:
        self._club, self._tried = club, Counter[str]()

    def for_each(self, copies: Sequence[Copy]) -> list[str]:
        """A copy keeps its own if that is free. One with none gets its spelling, and a number."""
        ids = [copy.record_id or self._next(copy) for copy in copies]
        while True:
            taken = set(
                self._club.matches.filter(record_id__in=ids).values_list("record_id", flat=True)
            )
            clashes = [n for n, each in enumerate(ids) if each in taken or each in ids[:n]]
            if not clashes:
                return ids
            for n in clashes:
                ids[n] = self._next(copies[n])

    def _next(self, copy: Copy) -> str:
        stem = copy.record_id[: MAX_ID_LENGTH - 10] or f"{TABLE_ID}{copy.spelling}"
        self._tried[stem] += 1
        return f"{stem}.{self._tried[stem]}"


def with_everyone(club: Club, matches: Sequence[ArchivedMatch], people: People) -> People:
    names = [name for match in matches for name in match.names if not is_bot(name)]
    known = {name: people[name] for name in names if name in people}
    return known | get_or_create_people(club, [name for name in names if name not in known])


def rewrite_match(club: Club, match: Match, told: ArchivedMatch, people: People) -> None:
    """Gives a locked match another result, and any moves that it lacks. Its ids stay."""
    assert match.finished_at is not None
    finish = finish_of(club, told) or match.finished_at
    # Only moves come with a time that is worth more than its place in its evening.
    if not told.steps and club.day_of(finish) == match.day:
        finish = match.finished_at
    new = build_rows(club, told, finish)
    new.seat(with_everyone(club, [told], people))
    gains_moves = bool(new.events) and match.is_offline_result
    fields = (*_RULES, "finished_at", *(_MOVES if gains_moves else ()))
    _save(match, new.seats, {name: getattr(new.match, name) for name in fields})
    if gains_moves:
        event_rows.insert_events({match: new.events})


def earlier_form(match: Match) -> Earlier:
    """It names guests alone, who may be deleted meanwhile. An account's name must be erasable."""
    assert match.finished_at is not None
    seats = [
        [s.player_id, s.name if s.player and s.player.is_guest else "", s.bot, s.rank, s.score]
        for s in match.seat_list
    ]
    return {
        **{name: getattr(match, name) for name in _RULES},
        "finished_at": match.finished_at.isoformat(),
        "has_moves": not match.is_offline_result,
        "seats": seats,
    }


def restore_match(club: Club, match: Match, earlier: Earlier) -> None:
    seats = [
        Seat(
            number=n, player=_player(club, pk, guest), bot=bot, rank=rank, score=score, joined=True
        )
        for n, (pk, guest, bot, rank, score) in enumerate(earlier["seats"])
    ]
    people = [seat.player for seat in seats if seat.player]
    if len(set(people)) < len(people):
        # Two of its players have been merged since, so it can no longer be as it was.
        return
    fields = {name: earlier[name] for name in _RULES}
    fields["finished_at"] = datetime.fromisoformat(earlier["finished_at"])
    if not earlier["has_moves"]:
        fields |= {
            "started_at": None,
            "snapshot": None,
            "turns": [0] * len(seats),
            "last_event": -1,
        }
        match.events.all().delete()
    _save(match, seats, fields)


def _player(club: Club, pk: int | None, guest_name: str) -> Player | None:
    if player := Player.objects.filter(pk=pk or 0).first():
        return player.merged_into or player
    return get_or_create_people(club, [guest_name])[guest_name] if guest_name else None


def _save(match: Match, seats: Sequence[Seat], fields: dict[str, Any]) -> None:
    withdraw_results([match])
    stored = Match.objects.filter(pk=match.pk)
    stored.update(**fields, revision=match.revision + 1)
    seen = {seat.player_id: seat.seen for seat in match.seat_list}
    for seat in seats:
        seat.match, seat.finished_at = match, fields["finished_at"]
        seat.seen = seen.get(seat.player_id, seat.seen)
    match.seats.all().delete()
    insert_models(seats)
    match.flags.all().delete()
    mark_for_analysis(stored)


def finish_of(club: Club, match: ArchivedMatch) -> datetime | None:
    """An offline result keeps its day, in whatever time zone its record was written."""
    at, day = match.finished_at, match.played_on
    if day is None or club.day_of(at) == day:
        return at
    start, end = club.span_of(day)
    return max(start, min(at or start + (end - start) / 2, end - STEP))


def undated_finishes() -> Iterator[datetime]:
    """Yields the time of import, a microsecond apart, which keeps the file's order."""
    moment = timezone.now()
    while True:
        yield (moment := moment + timedelta(microseconds=1))


def build_rows(club: Club, archived: ArchivedMatch, finished_at: datetime) -> Rows:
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
    seats = [
        Seat(
            match=match,
            number=number,
            bot=name if is_bot(name) else "",
            joined=True,
            finished_at=finished_at,
        )
        for number, name in enumerate(archived.names)
    ]
    if result := record.table_result:
        for seat, rank, score in zip(seats, *result, strict=True):
            seat.rank, seat.score = rank, score
    # As plain text, which a database's driver takes far faster than a choice.
    events, by_player, by_chance = [], EventSource.PLAYER.value, EventSource.CHANCE.value
    for step, (source, at) in zip(archived.steps, archived.stamps, strict=True):
        usual_source = by_player if "seat" in step.event else by_chance
        events.append(
            event_rows.next_event_row(match, step, source or usual_source, at or finished_at)
        )
    if archived.steps:
        event_rows.apply_position(match, seats, archived.steps[-1].after, finished_at)
    return Rows(archived, match, seats, events)
