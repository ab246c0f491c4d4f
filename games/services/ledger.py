"""Turns a match's steps into rows, the same way for live play as for an import."""

from collections.abc import Sequence
from datetime import datetime

from games.models import Match, MatchEvent, Seat, Status
from games.rules.position import PRESENCE_AFTER, Position
from games.rules.record import Step


def event_row(match: Match, step: Step, source: str, at: datetime) -> MatchEvent:
    """The match's next event, unsaved. The match's counters move on past it."""
    before, event, after = step
    seat, turn = event.get("seat"), None
    if seat is not None and event["type"] not in PRESENCE_AFTER:
        turn = match.turns[seat]
        match.turns[seat] += 1
    match.last_event += 1
    return MatchEvent(
        match=match,
        n=match.last_event,
        seat=seat,
        turn=turn,
        data=event,
        uncovered=before.uncovered(event, after) or None,
        source=source,
        at=at,
    )


def note_position(match: Match, seats: Sequence[Seat], position: Position, at: datetime) -> None:
    """Bring an unsaved match and its seats up to a position, with the result if there is one."""
    match.snapshot = position.snapshot()
    if ranks := position.ranks:
        match.status, match.finished_at = Status.FINISHED, at
        for seat, score, rank in zip(seats, position.scores, ranks, strict=True):
            seat.score, seat.rank = score, rank
