"""The outbox writes notices in the transaction that causes them."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from games.models import Channel, Club, Match, Notice, NoticeKind, Player, Seat
from games.models.bulk import insert_models


def notify_players(players: Iterable[Player], kind: NoticeKind, **subject: object) -> None:
    """Tells them of a ``match``, a ``tournament``, a ``message`` or an ``alert``."""
    reachable = Channel.objects.filter(player__in=players).values_list("player", flat=True)
    now = timezone.now()
    insert_models([Notice(player_id=pk, kind=kind, at=now, **subject) for pk in set(reachable)])


def notify_club(club: Club, kind: NoticeKind, **subject: object) -> None:
    if Channel.objects.filter(club=club).exists():
        Notice.objects.create(club=club, kind=kind, at=timezone.now(), **subject)


class Outbox:
    """Collects the notices that one change to a match causes, at most one of a kind for each."""

    def __init__(self, match: Match, now: datetime, actor: Player | None = None) -> None:
        self._match, self._now, self._actor = match, now, actor
        self._notices: dict[tuple[int | None, NoticeKind], Notice] = {}

    def notify(self, seat: Seat, kind: NoticeKind, *, is_urgent: bool = False) -> None:
        # A locked match's seats know whether there is any way to reach their players.
        if seat.player and getattr(seat, "has_channels", True):
            is_own_doing = seat.player == self._actor
            self._add(kind, player=seat.player, is_own_doing=is_own_doing, is_urgent=is_urgent)

    def notify_club(self, kind: NoticeKind) -> None:
        club = self._match.club
        if club and Channel.objects.filter(club=club).exists():
            self._add(kind, club=club)

    def notify_everyone(self, seats: Iterable[Seat], kind: NoticeKind) -> None:
        for seat in seats:
            self.notify(seat, kind)
        if self._match.started_at:
            self.notify_club(kind)

    def save(self) -> None:
        insert_models(list(self._notices.values()))

    def _add(self, kind: NoticeKind, **addressing: object) -> None:
        notice = Notice(match=self._match, kind=kind, at=self._now, **addressing)
        self._notices[notice.player_id, kind] = notice
