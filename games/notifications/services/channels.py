"""Adds, changes, tests and removes the channels by which players and clubs are told."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.utils import timezone

from games.clubs.selectors import get_organised_club
from games.errors import Code, Malformed, Refusal
from games.lib import failures, rate_limits, safe_http
from games.models import Channel, LogAction, Player
from games.notifications import messages
from games.notifications.selectors import find_club_webhook, get_club_webhook
from games.notifications.services import sending
from games.notifications.transports import push, webhooks
from games.rules.words import either

MAX_CHANNELS = 10


def sync_email_channel(player: Player, old_address: str = "") -> None:
    """Keeps the email channel in step with the profile. One that was turned off stays off."""
    channel = player.channels.filter(medium=Channel.Medium.EMAIL)
    if not player.email:
        channel.delete()
    elif channel.exists() or not old_address:
        add_email_channel(player)


def add_email_channel(player: Player) -> Channel:
    if not player.email:
        raise Malformed("Your profile has no email address: add one first.")
    fresh = {"address": player.email, **_without_failures()}
    return player.channels.update_or_create(medium=Channel.Medium.EMAIL, defaults=fresh)[0]


@transaction.atomic
def add_webhook(
    player: Player, url: str, medium: str, kinds: Collection[str] | None = None
) -> Channel:
    return _save_address(_new_channel(player), url, medium, kinds)


@transaction.atomic
def add_push_subscription(player: Player, endpoint: str, p256dh: str, auth: str) -> Channel:
    """A browser has one subscription, so it belongs to whoever turned it on last."""
    secret = push.parse_keys(p256dh, auth)
    Channel.objects.filter(medium=Channel.Medium.PUSH, address=endpoint, secret=secret).delete()
    return _save_address(_new_channel(player, secret), endpoint, Channel.Medium.PUSH, None)


@transaction.atomic
def set_club_webhook(
    organiser: Player, slug: str, url: str, medium: str, kinds: Collection[str] | None = None
) -> Channel:
    club = get_organised_club(organiser, slug, lock=True)
    club.log.create(actor=organiser, action=LogAction.WEBHOOK_SET)
    return _save_address(find_club_webhook(club) or Channel(club=club), url, medium, kinds)


@transaction.atomic
def remove_club_webhook(organiser: Player, slug: str) -> None:
    club = get_organised_club(organiser, slug, lock=True)
    get_club_webhook(club).delete()
    club.log.create(actor=organiser, action=LogAction.WEBHOOK_REMOVED)


def choose_kinds(channel: Channel, kinds: Collection[str]) -> None:
    channel.muted = _muted_kinds(channel, kinds)
    channel.save(update_fields=["muted"])


def mute_kinds(channel: Channel, kinds: Iterable[str]) -> None:
    choose_kinds(channel, set(channel.kinds) - set(kinds))


def remove_channel(channel: Channel) -> None:
    """An email address stays on its profile, for password resets."""
    channel.delete()


def send_test(channel: Channel) -> None:
    """Send now, so that a failure can be reported. A success ends any back-off."""
    rate_limits.TEST_NOTICES.count((channel.player_id, channel.club_id))
    try:
        sending.send_messages(channel, [messages.test_message()])
    except failures.DeliveryError as failure:
        raise Refusal(Code.NOT_DELIVERED, f"The test was not delivered. {failure}") from None
    Channel.objects.filter(pk=channel.pk, failures__gt=0).update(**_without_failures())


def _new_channel(player: Player, secret: str = "") -> Channel:
    if player.channels.count() >= MAX_CHANNELS:
        raise Refusal(Code.TOO_MANY, f"You can have {MAX_CHANNELS} channels: remove one first.")
    return Channel(player=player, secret=secret)


def _save_address(
    channel: Channel, url: str, medium: str, kinds: Collection[str] | None
) -> Channel:
    try:
        safe_http.check_url(url)
    except failures.DeliveryError as failure:
        raise Malformed(str(failure)) from None
    channel.address, channel.medium = url, medium
    channel.secret = channel.secret or webhooks.new_secret()
    channel.muted = [] if kinds is None else _muted_kinds(channel, kinds)
    for field, value in _without_failures().items():
        setattr(channel, field, value)
    channel.save()
    return channel


def _muted_kinds(channel: Channel, kinds: Collection[str]) -> list[str]:
    if set(kinds) - set(channel.possible_kinds):
        raise Malformed(f"A kind of notice here is {either(channel.possible_kinds)}.")
    return [kind for kind in channel.possible_kinds if kind not in kinds]


def _without_failures() -> dict[str, object]:
    return {"failures": 0, "last_error": "", "resting_until": timezone.now()}
