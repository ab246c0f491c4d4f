"""Players' looks, who is in a live lobby, and which matches are rematches."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_existing_channels_and_bot_wins"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="is_rematch",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="colour",
            field=models.CharField(
                blank=True, help_text="Empty until it is chosen.", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="mark",
            field=models.CharField(
                blank=True, help_text="Empty until it is chosen.", max_length=20
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="here_until",
            field=models.DateTimeField(
                blank=True,
                help_text="Set while its player waits for a live match to start.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="abandonment",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cancelled", "Its creator cancelled it."),
                    ("expired", "It did not get all its players in time."),
                    ("unattended", "Nobody was playing any more."),
                    ("settled", "An organiser settled its table."),
                    ("reseated", "An organiser changed its seats."),
                ],
                max_length=10,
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
                    ("unseated", "A match goes ahead without you"),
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
            model_name="seat",
            index=models.Index(
                condition=models.Q(("here_until__isnull", False)),
                fields=["player"],
                name="seat_here",
            ),
        ),
    ]
