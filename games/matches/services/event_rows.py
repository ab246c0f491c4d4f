"""Turns a match's steps into rows, the same way for live play as for an import."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import orjson
from django.db import connection

from games.models import Match, MatchEvent, Seat, Status
from games.models.bulk import insert_rows
from games.rules.position import PRESENCE_AFTER, Position
from games.rules.record import Step


class EventRow(NamedTuple):
    """A ``MatchEvent`` as the database takes it. Making a model costs more than the rules."""

    n: int
    seat: int | None
    turn: int | None
    data: str
    uncovered: str | None
    source: str
    at: datetime


def next_event_row(match: Match, step: Step, source: str, at: datetime) -> EventRow:
    """Returns the row of the match's next event, and moves its counters on past it."""
    before, event, after = step
    seat, turn = event.get("seat"), None
    if seat is not None and event["type"] not in PRESENCE_AFTER:
        turn = match.turns[seat]
        match.turns[seat] += 1
    match.last_event += 1
    uncovered = orjson.dumps(told).decode() if (told := before.uncovered(event, after)) else None
    data = orjson.dumps(event).decode()
    return EventRow(match.last_event, seat, turn, data, uncovered, source, at)


def insert_events(events: Mapping[Match, Sequence[EventRow]]) -> None:
    moments = {row.at for own in events.values() for row in own}
    stored = {at: connection.ops.adapt_datetimefield_value(at) for at in moments}
    rows = [(match.pk, *row[:-1], stored[row.at]) for match, own in events.items() for row in own]
    insert_rows(MatchEvent, ("match_id", *EventRow._fields), rows)


def apply_position(match: Match, seats: Sequence[Seat], position: Position, at: datetime) -> None:
    """Bring an unsaved match and its seats up to a position, with the result if there is one."""
    match.position, match.snapshot = position, position.snapshot()
    if ranks := position.ranks:
        match.status, match.finished_at = Status.FINISHED, at
        for seat, score, rank in zip(seats, position.scores, ranks, strict=True):
            seat.score, seat.rank = score, rank
        # A past day's deal can be looked up, so beating it shows nothing.
        is_fair = match.is_sealed or not match.daily_id
        if is_fair and ranks.count(1) == 1 and any(seat.bot for seat in seats):
            winner = seats[ranks.index(1)]
            winner.has_beaten_bots = not winner.bot
