"""What a failure does to its channel, and who is told of it."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.clubs.selectors import organisers_of
from games.lib.failures import DeliveryError, ReceiverGone, SenderError
from games.models import Channel, Delivery, Player
from games.models.fields import max_length_of
from games.notifications.services.alerts import alert_players, withdraw_alerts

FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=1)
# Failures in a row, so that nobody is troubled with a receiver or a mail server that restarts.
TELL_OWNER_AFTER = 10
TELL_OPERATOR_AFTER = 4
MAIL_IS_DOWN = "Email could not be sent. The log has the mail server's answer."


def rest_after(channel: Channel, failure: DeliveryError) -> timedelta:
    if isinstance(failure, ReceiverGone):
        return timedelta()
    backing_off = min(FIRST_RETRY * 3 ** min(channel.failures, 10), LONGEST_RETRY)
    return max(backing_off, failure.retry_after or timedelta())


def wait_after_refusal(delivery: Delivery) -> timedelta:
    """Twice its age, so that the waits grow threefold as a channel's rests do, with no count."""
    return min(FIRST_RETRY + 2 * (timezone.now() - delivery.notice.at), LONGEST_RETRY)


@transaction.atomic
def record_failure(channel: Channel, failure: DeliveryError) -> None:
    channel.failures = min(channel.failures + 1, 1000)
    error = str(failure)[: max_length_of(Channel, "last_error")]
    if not _stored(channel).update(failures=channel.failures, last_error=error):
        return
    if isinstance(failure, ReceiverGone):
        if _stored(channel).filter(is_on=True).update(is_on=False):
            channel.deliveries.all().delete()
            _alert_owners(channel, f"were turned off. {failure}")
    elif isinstance(failure, SenderError):
        if channel.failures >= TELL_OPERATOR_AFTER:
            report_failed_mail()
    elif channel.failures == TELL_OWNER_AFTER:
        _alert_owners(channel, f"keep failing. {failure}")


def report_failed_mail(**signal: object) -> None:
    alert_operators(MAIL_IS_DOWN)


def alert_operators(news: str) -> None:
    alert_players(Player.objects.filter(is_superuser=True), news, reverse("operator"))


def record_success(channel: Channel) -> None:
    if channel.failures:
        channel.failures, channel.last_error = 0, ""
        _stored(channel).update(failures=0, last_error="")
        withdraw_alerts(channel.get_absolute_url())


@transaction.atomic
def turn_on(channel: Channel) -> None:
    """Gives a channel a fresh start: it is on, and any rest is over."""
    if channel.failures or not channel.is_on:
        channel.is_on = True
        _stored(channel).update(is_on=True, resting_until=timezone.now())
        record_success(channel)


def rest(channel: Channel, length: timedelta) -> None:
    _stored(channel).update(resting_until=timezone.now() + length)


def _stored(channel: Channel) -> QuerySet[Channel]:
    """What happened at one address says nothing of another that has replaced it meanwhile."""
    return Channel.objects.filter(pk=channel.pk, address=channel.address)


def _alert_owners(channel: Channel, news: str) -> None:
    owners = organisers_of(channel.club) if channel.club else filter(None, [channel.player])
    text = f"Notices {_destination(channel)} {news}"
    alert_players(owners, text, channel.get_absolute_url(), channel.club)


def _destination(channel: Channel) -> str:
    """It leaves out the whole address, since the alert may go to a chat that others read."""
    if channel.club:
        return f"to the chat of {channel.club}"
    if channel.medium == Channel.Medium.EMAIL:
        return "by email"
    if channel.medium == Channel.Medium.PUSH:
        return "to one of your browsers"
    return f"to your webhook at {urlsplit(channel.address).hostname}"
