"""No channel has asked for the daily winner or a digest, and past wins against bots count."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def mute_the_new_kinds(apps: Any, editor: Any) -> None:
    for channel in apps.get_model("games", "Channel").objects.all():
        channel.muted += ["daily_winner", "digest"]
        channel.save(update_fields=["muted"])


def mark_wins_against_bots(apps: Any, editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects
    others = seats.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    won_alone = seats.filter(~Exists(others.filter(rank=1)), rank=1, bot="")
    won_alone.filter(Exists(others.exclude(bot=""))).update(has_beaten_bots=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0020_daily_deals_and_visitors")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mute_the_new_kinds, mark_wins_against_bots)
    ]
