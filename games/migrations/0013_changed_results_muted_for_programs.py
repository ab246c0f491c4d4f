"""A program does not expect a new kind of notice, nor does whoever wants no news of results."""

from typing import Any

from django.db import migrations


def mute_changed_results(apps: Any, editor: Any) -> None:
    for channel in apps.get_model("games", "Channel").objects.all():
        if channel.medium == "json" or "match_over" in channel.muted:
            channel.muted += ["result_changed"]
            channel.save(update_fields=["muted"])


class Migration(migrations.Migration):
    dependencies = [("games", "0012_one_match_once")]

    operations = [migrations.RunPython(mute_changed_results, migrations.RunPython.noop)]
