"""Stops the notices that would otherwise go on reaching someone who has been shut out."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from games.clubs.selectors import organisers_of
from games.models import Channel, Club, Delivery, LogAction, Player
from games.notifications.services.alerts import alert_players

OFF_FOR_A_NEW_PASSWORD = (
    "Your password was changed, so notices to your webhooks and devices were turned off. "
    "Turn on again the ones that are yours."
)
OFF_FOR_A_LOGOUT = (
    "You logged out, so notices to your devices were turned off. "
    "Turn them on again on each device that you still use."
)


@transaction.atomic
def after_a_new_password(player: Player, **signal: Any) -> None:
    """Whoever knew the old password may have added any of them."""
    channels = player.channels.exclude(medium=Channel.Medium.EMAIL)
    if _turn_off(channels, "Your password was changed."):
        _tell_anew(player, OFF_FOR_A_NEW_PASSWORD)


@transaction.atomic
def after_a_logout(user: Player | None, **signal: Any) -> None:
    """A browser's channel is deleted with its session. An unproven one may be this browser's."""
    unproven = Channel.objects.filter(medium=Channel.Medium.PUSH, is_unproven=True)
    if user and _turn_off(unproven.filter(player=user), "You logged out."):
        _tell_anew(user, OFF_FOR_A_LOGOUT)


def after_a_removal(player: Player, club: Club) -> None:
    """The club's webhook may lead to a chat of the removed member's own, if they set it."""
    setting = club.log.filter(action=LogAction.WEBHOOK_SET).order_by("pk").last()
    webhook = Channel.objects.filter(club=club, is_on=True).first()
    if webhook and setting and setting.actor_id == player.pk:
        why = "It was set by a member who has been removed."
        _turn_off(Channel.objects.filter(pk=webhook.pk), why)
        news = f"Notices to the chat of {club} were turned off. {why}"
        alert_players(organisers_of(club), news, webhook.get_absolute_url(), club)


def _turn_off(channels: QuerySet[Channel], why: str) -> bool:
    """Returns whether there were any."""
    ids = list(channels.values_list("pk", flat=True))
    ending = Channel.objects.filter(pk__in=ids)
    # It counts as a failure, so that turning one on again clears the reason.
    ending.update(is_on=False, failures=1, last_error=why)
    # A browser can renew its subscription with no login, but not once its keys are unknown.
    browsers = ending.filter(medium=Channel.Medium.PUSH)
    browsers.update(secret="", session=None, token=None, is_unproven=False)
    Delivery.objects.filter(channel__in=ids).delete()
    return bool(ids)


def _tell_anew(player: Player, news: str) -> None:
    """Each time is news, even the second in a day."""
    player.alerts.filter(text=news).delete()
    alert_players([player], news, reverse("notices"))
