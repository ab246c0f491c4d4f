"""Daily deals, visitors, visits to the home page, and wins against bots."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.fields
import games.models.notices


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0019_deliveries_of_notices"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("game", models.CharField(max_length=30)),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("options", models.JSONField(encoder=games.models.fields.CompactJSON)),
                (
                    "ends_at",
                    models.DateTimeField(
                        help_text="Its club's midnight. A new time zone leaves it be."
                    ),
                ),
                (
                    "is_closed",
                    models.BooleanField(
                        default=False, help_text="Its matches are no longer sealed."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyDraw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="A digest of the position and the seat.", max_length=64
                    ),
                ),
                ("outcome", models.JSONField(encoder=games.models.fields.CompactJSON)),
            ],
        ),
        migrations.CreateModel(
            name="DailyEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "streak",
                    models.PositiveIntegerField(
                        help_text="Days in a row, if this one is finished."
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "daily entries",
            },
        ),
        migrations.CreateModel(
            name="HomeVisit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("news_since", models.DateTimeField(help_text="When the visit before it ended.")),
                ("seen_at", models.DateTimeField()),
                (
                    "offer",
                    models.CharField(
                        blank=True,
                        choices=[
                            (
                                "missed_deadline",
                                "Missed Deadline",
                            ),
                            (
                                "slow_match",
                                "Slow Match",
                            ),
                        ],
                        max_length=20,
                    ),
                ),
                ("past_offers", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="is_sealed",
            field=models.BooleanField(
                default=False,
                help_text="Its deal's day is not over, so it would give that deal away.",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="forget_at",
            field=models.DateTimeField(blank=True, help_text="Set for a visitor.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="has_beaten_bots",
            field=models.BooleanField(
                default=False, help_text="It won alone, at a table with a bot. For an index."
            ),
        ),
        migrations.AlterField(
            model_name="channel",
            name="muted",
            field=models.JSONField(
                default=games.models.notices.opt_in_kinds,
                help_text="The kinds of notice that it does not carry.",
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
                    ("result_changed", "A result is corrected or voided"),
                    ("flagged", "A result is flagged, in a club that you organise"),
                    ("tournament_started", "A tournament starts"),
                    ("new_table", "Your next table in a tournament"),
                    ("tournament_over", "A tournament is over"),
                    ("mention", "Someone mentions you"),
                    ("announcement", "An organiser's announcement"),
                    ("alert", "Something needs your attention"),
                    ("daily_winner", "Who won the daily deal"),
                    ("digest", "A weekly digest of your news"),
                    ("declined", "Someone declines your match"),
                    ("match_started", "A match starts"),
                    ("deadline_missed", "You miss a deadline"),
                    ("away", "You are marked away"),
                    ("resigned", "Someone resigns"),
                    ("rating", "A result moves your rating"),
                    ("message", "Someone says something"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("kind", "your_turn"), _negated=True),
                fields=["player", "at"],
                name="notice_by_time",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("forget_at__isnull", False)),
                fields=["forget_at"],
                name="visitor",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("has_beaten_bots", True)),
                fields=["player"],
                name="seat_bot_win",
            ),
        ),
        migrations.AddField(
            model_name="dailydeal",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="daily_deals",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="daily",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                help_text="The deal whose luck it shares. Then it has no clock, and sends no notice.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="games.dailydeal",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("daily__isnull", False)), fields=["daily"], name="match_by_deal"
            ),
        ),
        migrations.AddField(
            model_name="dailydraw",
            name="deal",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="draws",
                to="games.dailydeal",
            ),
        ),
        migrations.AddField(
            model_name="dailyentry",
            name="deal",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="games.dailydeal",
            ),
        ),
        migrations.AddField(
            model_name="dailyentry",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="daily_entries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="dailyentry",
            name="seat",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.seat"
            ),
        ),
        migrations.AddField(
            model_name="homevisit",
            name="player",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="dailydeal",
            index=models.Index(
                condition=models.Q(("is_closed", False)), fields=["ends_at"], name="deal_to_close"
            ),
        ),
        migrations.AddConstraint(
            model_name="dailydeal",
            constraint=models.UniqueConstraint(fields=("club", "day"), name="one_deal_a_day"),
        ),
        migrations.AddConstraint(
            model_name="dailydraw",
            constraint=models.UniqueConstraint(fields=("deal", "key"), name="one_draw"),
        ),
        migrations.AddConstraint(
            model_name="dailyentry",
            constraint=models.UniqueConstraint(fields=("deal", "player"), name="one_try_a_day"),
        ),
    ]
