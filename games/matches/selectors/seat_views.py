"""A match and its events as one reader sees them, for the API and the pages alike."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from games.accounts.selectors import with_default_orders
from games.matches.selectors.lookups import seat_of
from games.models import EventSource, Match, MatchEvent, Reader, Status
from games.rules.position import redact
from games.rules.protocol import Event, Move, Orders

# That a move was forced says something about a hand, and standing orders are private.
PRIVATE_SOURCES = (EventSource.FORCED, EventSource.ORDER)


class SeatView:
    """A match, cut down to what one reader may see."""

    def __init__(self, match: Match, reader: Reader) -> None:
        self.match = match
        self.seats = match.seat_list
        self.own = seat_of(reader, match)
        self.seat = self.own.number if self.own else None
        self._position = match.position

    @property
    def club(self) -> str | None:
        return self.match.club.slug if self.match.club else None

    @property
    def daily(self) -> date | None:
        return self.match.daily.day if self.match.daily else None

    @property
    def players(self) -> list[str | None]:
        return [seat.name for seat in self.seats]

    @property
    def player_ids(self) -> list[str | None]:
        return [seat.player.public_id if seat.player else None for seat in self.seats]

    @property
    def invited_by(self) -> str | None:
        if self.own is None or self.match.creator_id is None or self.match.is_offline_result:
            return None
        others = (seat for seat in self.seats if seat != self.own)
        return next((seat.name for seat in others if seat.player_id == self.match.creator_id), None)

    @property
    def joined(self) -> list[bool]:
        return [seat.joined for seat in self.seats]

    @property
    def ready(self) -> list[bool]:
        return [seat.is_ready for seat in self.seats]

    @property
    def missed_deadlines(self) -> int | None:
        return self.own.misses if self.own else None

    @property
    def looks(self) -> list[dict[str, str] | None]:
        return [seat.player.look._asdict() if seat.player else None for seat in self.seats]

    @property
    def declined(self) -> list[str | None]:
        return [seat.declined_by.username if seat.declined_by else None for seat in self.seats]

    @property
    def abandonment(self) -> str | None:
        return self.match.abandonment or None

    @property
    def void_reason(self) -> str | None:
        return self.match.void_reason or None

    @property
    def presence(self) -> list[str]:
        return [seat.presence for seat in self.seats]

    @property
    def deadlines(self) -> list[datetime | None]:
        return [seat.due_at for seat in self.seats]

    @property
    def deadline(self) -> datetime | None:
        """The nearest of the seats' deadlines."""
        return min(filter(None, self.deadlines), default=None)

    @property
    def expires_at(self) -> datetime | None:
        return self.match.real_time(self.match.expires_at)

    @property
    def orders(self) -> Orders | None:
        if self.seat is None:
            return None
        return with_default_orders(self.match.starting_orders | self.seats[self.seat].orders)

    @property
    def waiting_on(self) -> list[int]:
        if self._position is None or self.match.is_over:
            return []
        return list(self._position.waiting)

    @property
    def legal_moves(self) -> list[Move]:
        if self._position is None or self.seat is None or self.seat not in self.waiting_on:
            return []
        turn = self.match.turns[self.seat]
        return [{"turn": turn, **move} for move in self._position.legal(self.seat)]

    @property
    def state(self) -> Mapping[str, Any] | None:
        if self._position is None:
            return None
        return self.match.rules.view(self._position.state, self.seat)

    @property
    def result(self) -> dict[str, list[int | None]] | None:
        if self.match.status != Status.FINISHED:
            return None
        return {
            "scores": [seat.score for seat in self.seats],
            "ranks": [seat.rank for seat in self.seats],
        }

    def events(self, after: int = -1, limit: int | None = None) -> list[Event]:
        # Up to last_event only: later ones would be redacted for a status that may have changed.
        rows = self.match.events.filter(n__gt=after, n__lte=self.match.last_event)
        return list(map(self._shown, rows[:limit]))

    def _shown(self, row: MatchEvent) -> Event:
        event, source = row.data, row.source
        if not self.match.is_over:
            event = redact(self.match.rules, event, self.seat)
            if source in PRIVATE_SOURCES and row.seat != self.seat:
                source = EventSource.PLAYER
        return {
            "n": row.n,
            **event,
            **(row.uncovered or {}),
            "at": row.at.isoformat(),
            "source": source,
        }
