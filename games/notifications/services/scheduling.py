"""Turns notices into deliveries, and finds the channels that have something to send."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.lib.leases import take_leases
from games.lib.outbound import mail
from games.models import Channel, Delivery, Notice
from games.models.notices import TURN_KINDS

BATCH_SIZE = 200
# People are told after a moment, so that notices which come together go together.
BATCHING_DELAY = timedelta(seconds=2)
# Turns that follow one another faster than this are one exchange, and only its first is told.
QUIET_PERIOD = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=2)
# A worker that takes a channel and is never heard from again loses it after this long.
LEASE = timedelta(seconds=30)


def schedule_deliveries() -> bool:
    """Returns whether there may be more."""
    pending = Notice.objects.filter(is_pending=True).order_by("id")
    if not pending.exists():
        return False
    with transaction.atomic():
        notices = list(pending.select_for_update(skip_locked=True, no_key=True)[:BATCH_SIZE])
        _schedule(notices)
        Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(is_pending=False)
    return len(notices) == BATCH_SIZE


def lease_due_channels() -> list[int]:
    """Returns the ids of channels with something due, and not again while their task is queued."""
    now = timezone.now()
    due = Delivery.objects.filter(due_at__lte=now).values("channel")
    rested = Channel.objects.filter(pk__in=due, resting_until__lte=now)
    return take_leases(rested, LEASE, BATCH_SIZE, "queued_until")


def delete_old_deliveries() -> None:
    Delivery.objects.filter(notice__at__lt=timezone.now() - GIVE_UP_AFTER).delete()


def _schedule(notices: list[Notice]) -> None:
    chats = {each.club_id for each in notices if each.player_id is None}
    owners = Q(player__in={each.player_id for each in notices}) | Q(club__in=chats)
    channels = defaultdict(list)
    # Locked, so that two workers neither deadlock nor both make one topic's delivery.
    owned = Channel.objects.filter(owners).select_for_update(of=["self"], no_key=True)
    for channel in owned.select_related("player").order_by("pk"):
        if channel.medium != Channel.Medium.EMAIL or mail.is_configured():
            channels[channel.player_id, channel.club_id].append(channel)
    for notice in notices:
        for channel in channels[notice.player_id, None if notice.player_id else notice.club_id]:
            if channel.carries(notice.kind):
                topic = f"{notice.kind} {notice.subject} {notice.sender_id}"
                earlier = channel.deliveries.filter(topic=topic).select_related("notice").first()
                # Another worker may have been quicker with a later batch.
                if earlier and earlier.notice_id > notice.pk:
                    continue
                latest = {"notice": notice, "due_at": _due_at(channel, notice, earlier)}
                channel.deliveries.update_or_create(topic=topic, defaults=latest)


def _due_at(channel: Channel, notice: Notice, earlier: Delivery | None) -> datetime:
    # A program wants every turn, and at once.
    if channel.is_for_a_program or notice.is_urgent:
        return notice.at
    in_an_exchange = notice.is_own_doing or (
        earlier and notice.at - earlier.notice.at < QUIET_PERIOD
    )
    return notice.at + (
        QUIET_PERIOD if notice.kind in TURN_KINDS and in_an_exchange else BATCHING_DELAY
    )
