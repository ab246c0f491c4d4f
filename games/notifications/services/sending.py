"""Sends what is due on one channel, and backs off when that fails."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Prefetch
from django.utils import timezone

from games.lib.failures import DeliveryError
from games.models import Channel, Delivery, Seat
from games.notifications.messages import Message, message_for
from games.notifications.services.scheduling import BATCHING_DELAY, LEASE
from games.notifications.transports import email, push, webhooks

FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=1)
MAX_MESSAGES = 50


def send_messages(channel: Channel, messages: Sequence[Message]) -> None:
    """Sends one email for all, or one request for the only one. Raises ``DeliveryError``."""
    if channel.medium == Channel.Medium.EMAIL:
        email.send(channel, messages)
    else:
        (message,) = messages
        (push if channel.medium == Channel.Medium.PUSH else webhooks).send(channel, message)


def send_due_deliveries(channel_id: int) -> None:
    """Work through a leased channel. Nothing is marked as sent before it has been."""
    channel = Channel.objects.filter(pk=channel_id).first()
    if channel is None:
        return
    stored, started = Channel.objects.filter(pk=channel_id), timezone.now()
    try:
        for batch in _batches(channel):
            if messages := list(filter(None, (message_for(channel, each) for each in batch))):
                send_messages(channel, messages)
                channel.failures, channel.last_error = 0, ""
            for delivery in batch:
                # Unless a newer notice has taken its place meanwhile.
                unchanged = Delivery.objects.filter(pk=delivery.pk, noticed_at=delivery.noticed_at)
                unchanged.update(due_at=None)
            if timezone.now() - started > LEASE / 2:
                break
    except DeliveryError as failure:
        rest = min(FIRST_RETRY * 3 ** min(channel.failures, 10), LONGEST_RETRY)
        channel.failures, channel.last_error = min(channel.failures + 1, 1000), str(failure)[:200]
    else:
        rest = timedelta()
    stored.update(
        resting_until=timezone.now() + rest,
        failures=channel.failures,
        last_error=channel.last_error,
    )


def _batches(channel: Channel) -> list[list[Delivery]]:
    # What would be due in a moment goes along with the rest.
    due = channel.deliveries.filter(due_at__lte=timezone.now() + BATCHING_DELAY).order_by(
        "noticed_at", "pk"
    )
    with_matches = due.select_related("match__club", "match__creator", "tournament__club")
    seats = Prefetch("match__seats", Seat.objects.select_related("player"), "seat_list")
    deliveries = list(with_matches.prefetch_related(seats)[:MAX_MESSAGES])
    return [deliveries] if channel.medium == Channel.Medium.EMAIL else [[d] for d in deliveries]
