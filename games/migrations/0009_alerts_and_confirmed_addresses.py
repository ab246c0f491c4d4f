"""Alerts, channels that can be off, and addresses that must be confirmed."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.fields

OLDER_KINDS = {"invitation", "your_turn", "deadline_near", "match_over"}


def trust_older_addresses(apps: Any, editor: Any) -> None:
    apps.get_model("games", "Player").objects.exclude(email="").update(email_confirmed=True)


def mute_alerts(apps: Any, editor: Any) -> None:
    """A program does not expect a new kind of notice, and whoever muted every kind wants none."""
    for channel in apps.get_model("games", "Channel").objects.exclude(player=None):
        if channel.medium == "json" or set(channel.muted) >= OLDER_KINDS:
            channel.muted.append("alert")
            channel.save(update_fields=["muted"])


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_new_notices_muted_for_programs"),
    ]

    operations = [
        migrations.AddField(
            model_name="channel",
            name="is_on",
            field=models.BooleanField(
                default=True, help_text="It is turned off if its receiver is gone."
            ),
        ),
        migrations.AddField(
            model_name="channel",
            name="queued_until",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="A task to send on it is waiting for a worker.",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="email_confirmed",
            field=models.BooleanField(
                default=False,
                help_text="Until it is, no notice or password reset goes to the address.",
            ),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invitation", "Invitations"),
                    ("your_turn", "Your turn"),
                    ("deadline_near", "A deadline is near"),
                    ("match_over", "A match is over"),
                    ("flagged", "A result is flagged, in a club that you organise"),
                    ("tournament_started", "A tournament starts"),
                    ("new_table", "Your next table in a tournament"),
                    ("tournament_over", "A tournament is over"),
                    ("mention", "Someone mentions you"),
                    ("announcement", "An organiser's announcement"),
                    ("alert", "Something needs your attention"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invitation", "Invitations"),
                    ("your_turn", "Your turn"),
                    ("deadline_near", "A deadline is near"),
                    ("match_over", "A match is over"),
                    ("flagged", "A result is flagged, in a club that you organise"),
                    ("tournament_started", "A tournament starts"),
                    ("new_table", "Your next table in a tournament"),
                    ("tournament_over", "A tournament is over"),
                    ("mention", "Someone mentions you"),
                    ("announcement", "An organiser's announcement"),
                    ("alert", "Something needs your attention"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=games.models.fields.unguessable_id, max_length=16, unique=True
                    ),
                ),
                ("text", models.TextField()),
                ("path", models.TextField(help_text="The page that it links to.")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alerts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="delivery",
            name="alert",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.alert",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="alert",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.alert",
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(
                fields=("channel", "alert", "kind"), name="one_of_alert"
            ),
        ),
        migrations.RunPython(trust_older_addresses, migrations.RunPython.noop),
        migrations.RunPython(mute_alerts, migrations.RunPython.noop),
    ]
