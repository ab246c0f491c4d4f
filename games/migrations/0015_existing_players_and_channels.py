"""Carries names, addresses, browsers, clubs and lobbies from before 0014 over to what it added."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Min, Q
from django.utils import timezone

from games.lookalikes import skeletons

CONFIRM = (
    "Please confirm your email address. Until you do, it cannot reset your password, and gets no "
    "mentions or announcements."
)
RENEW = (
    "Please turn on notices again on each of your devices. Until you do, they get no mentions or "
    "announcements."
)


def note_what_names_look_like(apps: Any, editor: Any) -> None:
    players = apps.get_model("games", "Player").objects
    accounts = list(players.filter(guest_of=None).only("username"))
    for account in accounts:
        account.skeleton, account.lower_skeleton = skeletons(account.username)
    players.bulk_update(accounts, ["skeleton", "lower_skeleton"], batch_size=200)


def doubt_addresses_that_nobody_confirmed(apps: Any, editor: Any) -> None:
    """0009 marked them all. Only an account that is newer can have been marked by its owner."""
    players = apps.get_model("games", "Player").objects
    doubted = players.filter(email_confirmed=True, created_at__lte=_confirming_began(apps))
    channels = apps.get_model("games", "Channel").objects
    channels.filter(medium="email", player__in=doubted).update(is_unproven=True)
    if settings.EMAIL_HOST:
        _alert(apps, doubted, CONFIRM, "/account/")
    doubted.update(email_confirmed=False)


def _confirming_began(apps: Any) -> datetime:
    """A restore dates every migration anew, but the first message or alert keeps its date."""
    applied = MigrationRecorder.Migration.objects.filter(app="games", name__startswith="0009_")
    signs = [
        applied.aggregate(first=Min("applied")),
        apps.get_model("games", "Message").objects.aggregate(first=Min("at")),
        apps.get_model("games", "Alert").objects.aggregate(first=Min("at")),
    ]
    return min((sign["first"] for sign in signs if sign["first"]), default=timezone.now())


def doubt_browsers(apps: Any, editor: Any) -> None:
    """Nothing says which login turned each on, so it may have been logged out."""
    browsers = apps.get_model("games", "Channel").objects.filter(medium="push")
    browsers.update(is_unproven=True)
    owners = apps.get_model("games", "Player").objects.filter(pk__in=browsers.values("player"))
    _alert(apps, owners, RENEW, "/account/notices/")


def _alert(apps: Any, players: Any, text: str, path: str) -> None:
    for player in players.filter(is_active=True):
        alert = apps.get_model("games", "Alert").objects.create(player=player, text=text, path=path)
        notices = apps.get_model("games", "Notice").objects
        notices.create(player=player, alert=alert, kind="alert", at=alert.at)


def keep_removed_members_out(apps: Any, editor: Any) -> None:
    """Those who have joined since, even if they then left, are not kept out."""
    log = apps.get_model("games", "LogEntry").objects
    removed: dict[tuple[int, int], datetime] = {}
    for entry in log.filter(action__in=["removed", "joined"]).order_by("pk"):
        if entry.action == "joined":
            removed.pop((entry.club_id, entry.actor_id), None)
        elif entry.subject and entry.subject.is_active:
            removed[entry.club_id, entry.subject_id] = entry.at
    for (club, player), at in removed.items():
        apps.get_model("games", "Removal").objects.create(club_id=club, player_id=player, at=at)


def list_the_operators_own_clubs(apps: Any, editor: Any) -> None:
    is_own = Q(memberships__role="organiser", memberships__player__is_superuser=True)
    public = apps.get_model("games", "Club").objects.filter(visibility="public")
    public.filter(is_own | Q(is_demo=True)).update(is_listed=True)


def keep_asking_those_who_have_joined(apps: Any, editor: Any) -> None:
    """No lobby told them that their order would start as `always`."""
    seats = apps.get_model("games", "Seat").objects.exclude(player=None)
    for seat in seats.filter(match__game="gazump", match__status="open", joined=True):
        seat.orders = {"gazump": "ask"} | seat.orders
        seat.save(update_fields=["orders"])


class Migration(migrations.Migration):
    dependencies = [("games", "0014_shutting_out")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            note_what_names_look_like,
            doubt_addresses_that_nobody_confirmed,
            doubt_browsers,
            keep_removed_members_out,
            list_the_operators_own_clubs,
            keep_asking_those_who_have_joined,
        )
    ]
