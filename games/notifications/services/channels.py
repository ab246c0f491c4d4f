"""Adds, changes, tests and removes the channels by which players and clubs are told."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import QuerySet

from games.clubs.selectors import get_organised_club
from games.errors import Code, Malformed, Refusal
from games.lib import failures, rate_limits, slots
from games.lib.outbound import mail, safe_http
from games.models import Channel, LogAction, Player, Token
from games.models.notices import opt_in_kinds
from games.notifications import messages
from games.notifications.selectors import find_club_webhook, get_club_webhook
from games.notifications.services import health, sending
from games.notifications.services.alerts import withdraw_alerts
from games.notifications.transports import webhooks
from games.notifications.transports.push import Subscription
from games.rules.words import either

MAX_CHANNELS = 10
NO_ADDRESS = "Your profile has no email address: add one first."


def sync_email_channel(player: Player, old_address: str = "") -> None:
    """Keeps the email channel in step with the profile. One that was removed stays away."""
    channel = player.channels.filter(medium=Channel.Medium.EMAIL).first()
    player.channels.filter(medium=Channel.Medium.EMAIL).update(is_unproven=False)
    if player.email and (channel or not old_address):
        add_email_channel(player)
    elif channel:
        remove_channel(channel)


def add_email_channel(player: Player) -> Channel:
    if not player.email:
        raise Malformed(NO_ADDRESS)
    channel, _ = player.channels.update_or_create(
        medium=Channel.Medium.EMAIL, defaults={"address": player.email}
    )
    health.turn_on(channel)
    return channel


@transaction.atomic
def add_webhook(
    player: Player, url: str, medium: str, kinds: Collection[str] | None = None
) -> Channel:
    return _save_address(_new_channel(player), url, medium, kinds)


@transaction.atomic
def add_push_subscription(
    player: Player, subscription: Subscription, *, token: Token | None, session_key: str | None
) -> Channel:
    """A browser's one subscription belongs to whoever turned it on last, until they log out."""
    # A browser that was turned off comes back with a new subscription, not with its old one.
    turned_off = player.channels.filter(medium=Channel.Medium.PUSH, is_on=False)
    for replaced in _subscribed(subscription) | turned_off:
        remove_channel(replaced)
    channel = _new_channel(player, subscription.secret)
    channel.token, channel.session_id = token, None if token else session_key
    return _save_address(channel, subscription.endpoint, Channel.Medium.PUSH, None)


@transaction.atomic
def renew_push_subscription(old: Subscription, new: Subscription) -> None:
    """Needs no login, which the browser may have lost: only it knows the old one's keys."""
    is_known = _subscribed(new).exists()
    if channel := _subscribed(old).first():
        _subscribed(new).exclude(pk=channel.pk).delete()
        channel.secret = new.secret
        _save_address(channel, new.endpoint, Channel.Medium.PUSH, channel.kinds)
    elif not is_known:
        raise Refusal(Code.NOT_FOUND, "No channel has the old subscription.")


@transaction.atomic
def set_club_webhook(
    organiser: Player,
    slug: str,
    url: str,
    medium: str,
    kinds: Collection[str] | None = None,
    version: str = "",
) -> Channel:
    club = get_organised_club(organiser, slug, lock=True)
    club.log.create(actor=organiser, action=LogAction.WEBHOOK_SET)
    channel = find_club_webhook(club) or Channel(club=club)
    return _save_address(channel, url, medium, kinds, version)


@transaction.atomic
def remove_club_webhook(organiser: Player, slug: str) -> None:
    club = get_organised_club(organiser, slug, lock=True)
    remove_channel(get_club_webhook(club))
    club.log.create(actor=organiser, action=LogAction.WEBHOOK_REMOVED)


def choose_kinds(channel: Channel, kinds: Collection[str], version: str = "") -> None:
    channel.edit(version, muted=_muted_kinds(channel, kinds))
    channel.save(update_fields=["muted"])


def mute_kinds(channel: Channel, kinds: Iterable[str]) -> None:
    choose_kinds(channel, set(channel.kinds) - set(kinds))


def remove_channel(channel: Channel) -> None:
    """An email address stays on its profile, for password resets."""
    withdraw_alerts(channel.get_absolute_url())
    channel.delete()


def turn_on(channel: Channel) -> None:
    _require_not_shut_out(channel)
    health.turn_on(channel)


def send_test(channel: Channel) -> None:
    """Sends now, so that a failure can be reported. A success turns the channel on."""
    _require_not_shut_out(channel)
    if channel.status == Channel.Status.UNCONFIRMED and mail.is_configured():
        raise Refusal(Code.NOT_DELIVERED, "Confirm your address first, by the link sent to it.")
    slots.TEST_NOTICES.take((channel.player_id, channel.club_id))
    rate_limits.TEST_NOTICES.count((channel.player_id, channel.club_id))
    try:
        sending.send_messages(channel, [messages.test_message()])
    except failures.DeliveryError as failure:
        if failure.retry_after:
            health.rest(channel, failure.retry_after)
        if failure.retry_after or isinstance(failure, failures.ReceiverGone):
            health.record_failure(channel, failure)
        raise Refusal(Code.NOT_DELIVERED, f"The test was not delivered. {failure}") from None
    health.turn_on(channel)


def _require_not_shut_out(channel: Channel) -> None:
    if channel.is_shut_out:
        raise Refusal(Code.NOT_DELIVERED, "Log in on that device, and turn on its notices there.")


def _subscribed(subscription: Subscription) -> QuerySet[Channel]:
    return Channel.objects.filter(
        medium=Channel.Medium.PUSH, address=subscription.endpoint, secret=subscription.secret
    )


def _new_channel(player: Player, secret: str = "") -> Channel:
    if player.channels.count() >= MAX_CHANNELS:
        raise Refusal(Code.TOO_MANY, f"You can have {MAX_CHANNELS} channels: remove one first.")
    return Channel(player=player, secret=secret)


def _save_address(
    channel: Channel, url: str, medium: str, kinds: Collection[str] | None, version: str = ""
) -> Channel:
    try:
        safe_http.check_url(url)
    except failures.DeliveryError as failure:
        raise Malformed(str(failure)) from None
    muted = opt_in_kinds() if kinds is None else _muted_kinds(channel, kinds)
    channel.edit(version, address=url, medium=medium, muted=muted)
    channel.secret = channel.secret or webhooks.new_secret()
    channel.save()
    health.turn_on(channel)
    return channel


def _muted_kinds(channel: Channel, kinds: Collection[str]) -> list[str]:
    if set(kinds) - set(channel.possible_kinds):
        raise Malformed(f"A kind of notice here is {either(channel.possible_kinds)}.")
    return [kind for kind in channel.possible_kinds if kind not in kinds]
