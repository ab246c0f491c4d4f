"""Writing notices, in the transaction that causes them."""

from collections.abc import Iterable
from datetime import datetime

from games.models import Channel, Kind, Match, Notice, Player, Seat
from games.models.bulk import insert_models


class Outbox:
    def __init__(self, match: Match, now: datetime, actor: Player | None = None) -> None:
        self._match, self._now, self._actor = match, now, actor
        self._notices: dict[tuple[int | None, Kind], Notice] = {}

    def tell(self, seat: Seat, kind: Kind, *, is_urgent: bool = False) -> None:
        # A locked match's seats know whether there is any way to reach their players.
        if seat.player and getattr(seat, "has_channels", True):
            is_own_doing = seat.player == self._actor
            self._add(kind, player=seat.player, is_own_doing=is_own_doing, is_urgent=is_urgent)

    def tell_club(self, kind: Kind) -> None:
        club = self._match.club
        if club and Channel.objects.filter(club=club).exists():
            self._add(kind, club=club)

    def tell_everyone(self, seats: Iterable[Seat], kind: Kind) -> None:
        for seat in seats:
            if seat.joined:
                self.tell(seat, kind)
        if self._match.started_at:
            self.tell_club(kind)

    def store(self) -> None:
        insert_models(list(self._notices.values()))

    def _add(self, kind: Kind, **addressing: object) -> None:
        notice = Notice(match=self._match, kind=kind, at=self._now, **addressing)
        self._notices[notice.player_id, kind] = notice
