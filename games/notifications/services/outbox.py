"""Writes notices in the transaction that causes them, and deletes them when they are old."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.lib import news
from games.models import Channel, Club, Match, Notice, NoticeKind, Player, Seat, Status
from games.models.bulk import insert_models
from games.models.notices import SENT_KINDS

DELETED_AT_ONCE = 500


def notify_players(
    players: Iterable[Player], kind: NoticeKind, *, actor: Player | None = None, **fields: Any
) -> None:
    """Tells them of a ``match``, a ``tournament``, a ``message`` or an ``alert``.

    The actor knows already, so theirs goes to no channel.
    """
    accounts = Player.objects.filter(pk__in=[each.pk for each in players], is_active=True)
    found = accounts.values_list("pk", Exists(Channel.objects.filter(player=OuterRef("pk"))))
    notices = []
    for pk, has_channels in found:
        is_sent = has_channels and kind in SENT_KINDS and not (actor and actor.pk == pk)
        notices.append(Notice.about(kind, player_id=pk, is_pending=is_sent, **fields))
    _store(notices)


def _store(notices: list[Notice]) -> None:
    insert_models(notices)
    told = (each.player_id for each in notices if each.player_id)
    news.announce((kind, pk) for pk in told for kind in (Notice.feed_kind(), "told", "inbox"))


def notify_club(club: Club, kind: NoticeKind, **fields: Any) -> None:
    if Channel.objects.filter(club=club).exists():
        Notice.about(kind, is_pending=True, **fields).save()


class Outbox:
    """Collects the notices that one change to a match causes, at most one of a kind for each."""

    def __init__(self, match: Match, now: datetime, actor: Player | None = None) -> None:
        self._match, self._now, self._actor = match, now, actor
        self._notices: dict[tuple[int | None, NoticeKind], Notice] = {}

    def notify(self, seat: Seat, kind: NoticeKind, **fields: Any) -> None:
        if seat.player is None or not seat.player.is_active:
            return
        if not seat.joined:
            # All news of a match that they never joined comes from whoever invited them.
            fields["sender_id"] = self._match.creator_id
        self._add(
            kind,
            player_id=seat.player_id,
            # A locked match's seats know whether there is any way to reach their players.
            is_pending=kind in SENT_KINDS and getattr(seat, "has_channels", True),
            is_own_doing=seat.player == self._actor,
            **fields,
        )

    def notify_club(self, kind: NoticeKind) -> None:
        club = self._match.club
        if club and Channel.objects.filter(club=club).exists():
            self._add(kind, is_pending=True)

    def notify_everyone(self, seats: Iterable[Seat], kind: NoticeKind) -> None:
        for seat in seats:
            self.notify(seat, kind)
        if self._match.started_at:
            self.notify_club(kind)

    def save(self) -> None:
        _store(list(self._notices.values()))
        if self._match.club_id and self._match.status == Status.OPEN:
            news.announce([("offers", self._match.club_id)])

    def _add(self, kind: NoticeKind, **fields: Any) -> None:
        notice = Notice.about(kind, match=self._match, at=self._now, **fields)
        self._notices[notice.player_id, kind] = notice


def delete_old_notices() -> bool:
    """Deletes a few, and says whether there were any. The oldest have the lowest ids."""
    # A day after the feed stops showing them, since an entry's number can be later than its time.
    limit = timezone.now() - Notice.KEPT_FOR - timedelta(days=1)
    first = Notice.objects.order_by("pk").values_list("pk", "at")[:DELETED_AT_ONCE]
    old = [pk for pk, _ in takewhile(lambda row: row[1] < limit, first)]
    Notice.objects.filter(pk__in=old).delete()
    return bool(old)
