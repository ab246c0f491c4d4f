"""Sends what is due on one channel."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from games.lib.failures import DeliveryError, MessageRefused, MessageRejected
from games.lib.leases import take_leases
from games.lib.outbound import safe_http, smtp
from games.lib.snapshots import snapshot
from games.models import Channel, Delivery
from games.notifications.messages import Message, message_for
from games.notifications.services import health
from games.notifications.services.scheduling import BATCHING_DELAY
from games.notifications.transports import email, push, webhooks

MAX_MESSAGES = 50
# No message is begun after this long, so that other channels get their turn.
LONGEST_TURN = timedelta(seconds=5)
# These outlast a turn and its slowest message, or a second worker would send a copy.
WEB_LEASE = 2 * LONGEST_TURN + timedelta(seconds=safe_http.TIMEOUT_SECONDS)
MAIL_LEASE = timedelta(minutes=2, seconds=smtp.VERDICT_SECONDS)
# After this many failures the fault may lie with the notice, so the others go ahead of it.
STEP_ASIDE_AFTER = 3


def send_messages(channel: Channel, messages: Sequence[Message]) -> None:
    """Sends one email for all, or one request for the only one. Raises ``DeliveryError``."""
    if channel.medium == Channel.Medium.EMAIL:
        email.send(channel, messages)
    else:
        (message,) = messages
        (push if channel.medium == Channel.Medium.PUSH else webhooks).send(channel, message)


def send_due_deliveries(channel_id: int) -> None:
    """Works through a channel, unless it is resting or another worker has it."""
    stored = Channel.objects.filter(pk=channel_id)
    lease = MAIL_LEASE if stored.filter(medium=Channel.Medium.EMAIL).exists() else WEB_LEASE
    if take_leases(stored, lease, field="resting_until") and (channel := stored.first()):
        health.rest(channel, _work_through(channel))
        stored.update(queued_until=timezone.now())


def _work_through(channel: Channel) -> timedelta:
    """Returns how long the channel is to rest. Nothing is marked as sent before it has been."""
    started = timezone.now()
    batches = _batches(channel)
    while batches and timezone.now() - started <= LONGEST_TURN:
        batch = batches.pop(0)
        try:
            if messages := _messages(channel, batch):
                send_messages(channel, messages)
                health.record_success(channel)
        except MessageRefused as failure:
            if len(batch) > 1:
                # The mail server may object to only one, so each goes alone, on a new lease.
                batches, started = [[each] for each in batch], timezone.now()
                health.rest(channel, MAIL_LEASE)
            else:
                health.record_failure(channel, failure)
                _set_due(batch, timezone.now() + health.wait_after_refusal(batch[0]))
            continue
        except MessageRejected as failure:
            health.record_failure(channel, failure)
        except DeliveryError as failure:
            rest = health.rest_after(channel, failure)
            health.record_failure(channel, failure)
            if channel.failures >= STEP_ASIDE_AFTER:
                _set_due(batch, timezone.now() + rest)
            return rest
        _set_due(batch, None)
    return timedelta()


def _set_due(batch: list[Delivery], due_at: datetime | None) -> None:
    for delivery in batch:
        # Unless a newer notice has taken its place meanwhile.
        unchanged = Delivery.objects.filter(pk=delivery.pk, notice=delivery.notice_id)
        unchanged.update(due_at=due_at)


@snapshot()
def _messages(channel: Channel, batch: list[Delivery]) -> list[Message]:
    return list(filter(None, (message_for(channel, each) for each in batch)))


def _batches(channel: Channel) -> list[list[Delivery]]:
    # What would be due in a moment goes along with the rest.
    due = channel.deliveries.filter(due_at__lte=timezone.now() + BATCHING_DELAY)
    deliveries = list(due.select_related("notice").order_by("due_at", "pk")[:MAX_MESSAGES])
    return [deliveries] if channel.medium == Channel.Medium.EMAIL else [[d] for d in deliveries]
