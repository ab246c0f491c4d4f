"""Mistakes, and the puzzles that are dealt from them."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("analytics", "0009_explorer"),
        ("games", "0021_existing_channels_and_bot_wins"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("n", models.PositiveIntegerField(help_text="The event.")),
                ("game", models.CharField(max_length=30)),
                (
                    "position",
                    models.CharField(
                        help_text="A digest of what the seat saw. Daily deals reach the same ones.",
                        max_length=64,
                    ),
                ),
                (
                    "is_instructive",
                    models.BooleanField(help_text="A guess would most likely be wrong too."),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.club",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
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
                ("run", models.PositiveIntegerField(help_text="The player's first is 1.")),
                ("place", models.PositiveSmallIntegerField(help_text="In that run, from 1.")),
                (
                    "misses",
                    models.PositiveSmallIntegerField(default=0, help_text="In earlier runs."),
                ),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "move",
                    models.JSONField(
                        encoder=games.models.fields.CompactJSON,
                        help_text="Null if they gave up.",
                        null=True,
                    ),
                ),
                ("is_right", models.BooleanField(default=False)),
                (
                    "decision",
                    models.JSONField(
                        encoder=games.models.fields.CompactJSON,
                        help_text="As a review has it.",
                        null=True,
                    ),
                ),
                (
                    "mistake",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzles",
                        to="analytics.mistake",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="mistake",
            index=models.Index(fields=["club", "game", "-id"], name="mistake_by_club"),
        ),
        migrations.AddConstraint(
            model_name="mistake",
            constraint=models.UniqueConstraint(fields=("seat", "n"), name="one_mistake"),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["player", "run"], name="puzzle_by_run"),
        ),
        migrations.AddConstraint(
            model_name="puzzle",
            constraint=models.UniqueConstraint(fields=("player", "mistake"), name="one_puzzle"),
        ),
    ]
