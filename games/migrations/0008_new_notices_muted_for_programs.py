"""A program does not expect new kinds of notice, and whoever muted every kind wants none."""

from typing import Any

from django.db import migrations

OLDER_KINDS = {"invitation", "your_turn", "deadline_near", "match_over"}
NEW_KINDS = ["tournament_started", "new_table", "tournament_over", "mention", "announcement"]


def mute_new_kinds(apps: Any, editor: Any) -> None:
    for channel in apps.get_model("games", "Channel").objects.all():
        older = OLDER_KINDS if channel.player_id else {"invitation", "match_over"}
        if channel.medium == "json" or set(channel.muted) >= older:
            channel.muted += NEW_KINDS
            channel.save(update_fields=["muted"])


class Migration(migrations.Migration):
    dependencies = [("games", "0007_tournaments_and_talk")]

    operations = [migrations.RunPython(mute_new_kinds, migrations.RunPython.noop)]
