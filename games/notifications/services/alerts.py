"""Alerts: one-off lines of news for a player, which are about no match, tournament or message."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from games.models import Alert, Club, NoticeKind, Player
from games.models.notices import MAX_ALERT_LENGTH
from games.names import tidy
from games.notifications.services.outbox import notify_players

NOT_REPEATED_FOR = timedelta(days=1)
KEPT_FOR = timedelta(days=30)


@transaction.atomic
def alert_players(
    players: Iterable[Player], text: str, path: str, club: Club | None = None
) -> None:
    """Shows each a line that links to a path on this site, and sends it on their channels.

    One that is from a club leaves the feed of whoever leaves the club.
    """
    line = Truncator(tidy(text)).chars(MAX_ALERT_LENGTH)
    for player in players:
        same = player.alerts.filter(text=line, path=path)
        same.filter(at__lte=timezone.now() - NOT_REPEATED_FOR).delete()
        if player.is_active and not player.is_guest and not same.exists():
            alert = player.alerts.create(text=line, path=path)
            notify_players([player], NoticeKind.ALERT, alert=alert, club=club)


def show_alert(player: Player, text: str, path: str) -> None:
    """Shows news that a notice of its own kind sends. It takes the place of any on that path."""
    player.alerts.filter(path=path).delete()
    player.alerts.create(text=text, path=path)


def dismiss_alert(alert: Alert) -> None:
    alert.delete()


def withdraw_alerts(path: str) -> None:
    """Takes back everyone's alerts about one thing, once it is put right."""
    Alert.objects.filter(path=path).delete()


def delete_old_alerts() -> None:
    Alert.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
