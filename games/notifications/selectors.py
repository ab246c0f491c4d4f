"""Finds someone's notices and alerts, and the channels that they may manage."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.errors import Code, Refusal
from games.models import Alert, Channel, Club, Notice, NoticeKind, Player, Seat
from games.models.clubs import FIRST_MOMENT
from games.models.notices import NOT_A_TURN, TURN_KINDS


def notices_of(player: Player) -> QuerySet[Notice]:
    """Lists those that the player may still see. A deleted message takes its own with it."""
    in_own_club = Q(club=None) | Q(club__in=player.memberships.values("club"))
    # Whoever gives up a seat loses its table's talk.
    own_seat = Seat.objects.filter(player=player, match=OuterRef("message__thread__match"))
    may_hear = Q(message__thread__match=None) | Q(Exists(own_seat))
    own = _notices().filter(in_own_club, may_hear, player=player)
    return own.exclude(sender__in=player.mutes.values("muted"))


def news_of(player: Player, since: datetime = FIRST_MOMENT) -> QuerySet[Notice]:
    """For a page: latest first, less turns, digests and their own starts, which would crowd it."""
    since = max(since, timezone.now() - Notice.KEPT_FOR)
    # SQLite uses a partial index only for a query that repeats its condition.
    recent = notices_of(player).filter(NOT_A_TURN, at__gte=since)
    own_start = Q(kind=NoticeKind.MATCH_STARTED, is_own_doing=True)
    crowding = Q(kind__in=[*TURN_KINDS, NoticeKind.DIGEST]) | own_start
    return recent.exclude(crowding).order_by("-at", "-id")


def notices_for(channel: Channel) -> QuerySet[Notice]:
    if channel.player:
        return notices_of(channel.player)
    return _notices().filter(player=None, club=channel.club_id)


def _notices() -> QuerySet[Notice]:
    return Notice.objects.select_related("player", "sender", "club")


def channels_of(player: Player) -> QuerySet[Channel]:
    return player.channels.order_by("id")


def get_channel(player: Player, public_id: str) -> Channel:
    channel = player.channels.filter(public_id=public_id).first()
    if channel is None:
        raise Refusal(Code.NOT_FOUND, "You have no such channel.")
    return channel


def alerts_of(player: Player) -> QuerySet[Alert]:
    return player.alerts.order_by("-id")


def get_alert(player: Player, public_id: str) -> Alert:
    alert = player.alerts.filter(public_id=public_id).first()
    if alert is None:
        raise Refusal(Code.NOT_FOUND, "You have no such alert.")
    return alert


def find_club_webhook(club: Club) -> Channel | None:
    return Channel.objects.filter(club=club).first()


def get_club_webhook(club: Club) -> Channel:
    channel = find_club_webhook(club)
    if channel is None:
        raise Refusal(Code.NOT_FOUND, "The club has no webhook.")
    return channel
