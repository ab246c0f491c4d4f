"""Vacations. One moves a player's deadlines by exactly its length, so it refills no clock."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.accounts.selectors import (
    VACATION_GRACE,
    lock_player,
    vacation_left,
    whole_vacation_days_left,
)
from games.errors import Code, Refusal
from games.lib import news
from games.models import Match, Player, Seat, Status


@transaction.atomic
def set_vacation(player: Player, length: timedelta) -> Player:
    """Be on vacation for this long from now. Zero ends one, and gives back what was left of it."""
    player = lock_player(player)
    running = Match.objects.filter(
        status=Status.ACTIVE,
        pauses_for_vacations=True,
        seats__player=player,
        seats__finished_at=None,
    )
    locked = list(running.select_for_update(of=["self"], no_key=True).order_by("pk").only("pk"))
    now = timezone.now()
    extension = now + length - player.clocks_run_from(now)
    if extension > vacation_left(player, now) + VACATION_GRACE:
        days = whole_vacation_days_left(player, now)
        raise Refusal(Code.VACATION_SPENT, f"You have {days} whole days left this year.")
    _charge(player, extension, now)
    player.vacation_until = now + length if length else None
    player.save(update_fields=["vacation_until", "vacation_year", "vacation_used"])

    seats = list(Seat.objects.filter(match__in=locked, player=player, deadline__isnull=False))
    for seat in seats:
        seat.shift_clock(extension)
    Seat.objects.bulk_update(seats, ["deadline", "remind_at"])
    # Their open pages show who is on vacation.
    Match.objects.filter(pk__in=[match.pk for match in locked]).update(revision=F("revision") + 1)
    news.announce(("match", match.pk) for match in locked)
    return player


def _charge(player: Player, time: timedelta, now: datetime) -> None:
    if player.vacation_year != now.year:
        player.vacation_year, player.vacation_used = now.year, timedelta()
    player.vacation_used = max(player.vacation_used + time, timedelta())
