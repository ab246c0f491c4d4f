"""Finds the channels that someone may manage, and their alerts."""

from django.db.models import QuerySet

from games.errors import Code, Refusal
from games.models import Alert, Channel, Club, Player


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
