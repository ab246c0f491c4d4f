"""Live offers lapse in minutes, rematches say so, and no program expects to be unseated."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def shorten_live_offers(apps: Any, editor: Any) -> None:
    """Nobody is taken to be here until they are heard from."""
    live = apps.get_model("games", "Match").objects.filter(status="open", turn_seconds__lt=3600)
    sooner = timedelta(days=14) - timedelta(minutes=10)
    live.update(expires_at=F("expires_at") - sooner)
    seats = apps.get_model("games", "Seat").objects.filter(match__in=live).exclude(player=None)
    seats.filter(joined=True).update(here_until=timezone.now())
    seats.filter(joined=False).update(deadline=F("deadline") - sooner)


def mark_rematches(apps: Any, editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    matches.filter(pk__in=matches.exclude(rematch=None).values("rematch")).update(is_rematch=True)


def mute_the_new_kind(apps: Any, editor: Any) -> None:
    for channel in apps.get_model("games", "Channel").objects.exclude(player=None):
        if channel.medium == "json" or "invitation" in channel.muted:
            channel.muted += ["unseated"]
            channel.save(update_fields=["muted"])


class Migration(migrations.Migration):
    dependencies = [("games", "0022_looks_and_live_lobbies")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (shorten_live_offers, mark_rematches, mute_the_new_kind)
    ]
