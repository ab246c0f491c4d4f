"""Carries clubs, names and channels from before 0005 over to what it added."""

from typing import Any

from django.db import migrations

OLDER_KINDS = {"invitation", "your_turn", "deadline_near", "match_over"}


def keep_results_to_organisers(apps: Any, editor: Any) -> None:
    apps.get_model("games", "Club").objects.update(members_report=False)


def give_each_club_an_organiser(apps: Any, editor: Any) -> None:
    for club in apps.get_model("games", "Club").objects.exclude(memberships__role="organiser"):
        if heir := club.memberships.order_by("joined_at").first():
            heir.role = "organiser"
            heir.save()
            club.log.create(action="took_over", subject_id=heir.player_id)


def make_apostrophes_alike(apps: Any, editor: Any) -> None:
    """Where two names would become one, the curly one keeps its key, and so its login."""
    players = apps.get_model("games", "Player").objects
    curly = "\u2018\u2019\u02bc"
    for player in players.filter(name_key__regex=f"[{curly}]").order_by("pk"):
        key = player.name_key.translate(str.maketrans(dict.fromkeys(curly, "'")))
        if not players.filter(name_key=key, guest_of=player.guest_of_id).exists():
            players.filter(pk=player.pk).update(name_key=key)


def mute_flags(apps: Any, editor: Any) -> None:
    """A program does not expect the new kind, and whoever muted everything does not want it."""
    for channel in apps.get_model("games", "Channel").objects.exclude(player=None):
        if channel.medium == "json" or set(channel.muted) >= OLDER_KINDS:
            channel.muted.append("flagged")
            channel.save(update_fields=["muted"])


class Migration(migrations.Migration):
    dependencies = [("games", "0005_reported_results")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            keep_results_to_organisers,
            give_each_club_an_organiser,
            make_apostrophes_alike,
            mute_flags,
        )
    ]
