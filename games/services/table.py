"""The one path by which events reach a live match."""

import random

from django.utils import timezone

from games.models import Match, MatchEvent, Seat, Source, Status
from games.rules.position import Position
from games.rules.protocol import Event, Move
from games.services import ledger
from games.services.signals import results_changed

# The system's own randomness: no run of rolls lets anyone predict the next, or a hand.
rng: random.Random = random.SystemRandom()

SEAT_FIELDS = ("number", "awaited_since", "score", "rank")
MATCH_FIELDS = ("status", "started_at", "finished_at", "snapshot", "turns", "last_event")


class Table:
    """A locked match. Add events to it, then ``settle`` it in the same transaction."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.game = match.rules
        self.seats = list(match.seats.all())
        self.position = match.position or Position.opening(
            self.game, len(self.seats), match.options
        )
        self.now = timezone.now()
        self._new_events: list[MatchEvent] = []
        self._stored_seats = {seat.pk: _values(seat) for seat in self.seats}

    def start(self) -> None:
        rng.shuffle(self.seats)
        for number, seat in enumerate(self.seats):
            seat.number, seat.awaited_since = number, None
        self.match.status, self.match.started_at = Status.ACTIVE, self.now
        self.match.turns = [0] * len(self.seats)

    def move(self, seat: int, move: Move, source: Source) -> None:
        self._append(self.game.perform(move, seat, rng), source)
        self.seats[seat].awaited_since = None

    def settle(self) -> None:
        """Add all that follows by itself, and store everything."""
        while self._play_on():
            pass
        ledger.note_position(self.match, self.seats, self.position, self.now)
        waiting = self.position.waiting
        for seat in self.seats:
            seat.awaited_since = (
                (seat.awaited_since or self.now) if seat.number in waiting else None
            )
        MatchEvent.objects.bulk_create(self._new_events)
        self.match.save(update_fields=MATCH_FIELDS)
        changed = [seat for seat in self.seats if _values(seat) != self._stored_seats[seat.pk]]
        Seat.objects.bulk_update(changed, SEAT_FIELDS)
        if self.position.is_over:
            results_changed.send(Match)

    def _append(self, event: Event, source: Source) -> None:
        after = self.position.after(event)
        step = (self.position, event, after)
        self._new_events.append(ledger.event_row(self.match, step, source, self.now))
        self.position = after

    def _play_on(self) -> bool:
        """Make one event that needs no player, if one is due."""
        if self.position.is_over:
            return False
        if not self.position.waiting:
            self._append(self.game.draw(self.position.state, rng), Source.CHANCE)
            return True
        for seat in self.position.waiting:
            moves = self.position.legal(seat)
            if len(moves) == 1 and moves[0]["type"] not in self.game.never_forced:
                self.move(seat, moves[0], Source.FORCED)
                return True
        return False


def _values(seat: Seat) -> list[object]:
    return [getattr(seat, field) for field in SEAT_FIELDS]
