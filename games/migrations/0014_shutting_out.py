"""Browsers tied to logins, removed members, the front page, and what names look like."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_changed_results_muted_for_programs"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="channel",
            name="is_unproven",
            field=models.BooleanField(
                default=False,
                help_text="An older release stored it, and it may reach someone else: it carries no talk.",
            ),
        ),
        migrations.AddField(
            model_name="channel",
            name="session",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sessions.session",
            ),
        ),
        migrations.AddField(
            model_name="channel",
            name="token",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.token",
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="is_listed",
            field=models.BooleanField(
                default=False,
                help_text="The operator shows it on the front page, while it is public.",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="lower_skeleton",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="skeleton",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("founded", "{actor} founded the club."),
                    ("edited", "{actor} changed the club's {note}."),
                    ("invite_replaced", "{actor} replaced the invite link."),
                    ("joined", "{actor} joined."),
                    ("left", "{actor} left."),
                    ("removed", "{actor} removed {subject}."),
                    ("readmitted", "{actor} let {subject} join again."),
                    ("promoted", "{actor} made {subject} an organiser."),
                    ("took_over", "{subject} became an organiser, since the club had none."),
                    ("demoted", "{actor} made {subject} an ordinary member."),
                    ("merged", "{actor} merged the guest {subject} into {other}."),
                    ("alias_added", "{actor} made “{note}” another name for {subject}."),
                    ("alias_removed", "{actor} removed “{note}” as another name for {subject}."),
                    ("voided", "{actor} voided {match}: {note}"),
                    ("restored", "{actor} let {match} count again."),
                    ("result_entered", "{actor} entered the result of {match}."),
                    ("result_corrected", "{actor} corrected {match}."),
                    ("flagged", "{actor} flagged {match}: {note}"),
                    ("flag_removed", "{actor} took a flag off {match}."),
                    ("guest_deleted", "{actor} deleted the guest {note}."),
                    ("imported", "{actor} imported {note}."),
                    ("import_undone", "{actor} undid the import of {note}."),
                    ("season_set", "{actor} set the season {note}."),
                    ("season_removed", "{actor} removed the season {note}."),
                    ("tournament_set", "{actor} set up {note}."),
                    ("tournament_started", "{actor} started {note}."),
                    ("tournament_ended", "{actor} ended {note} early."),
                    ("tournament_cancelled", "{actor} cancelled {note}."),
                    ("withdrew", "{actor} withdrew {subject} from {note}."),
                    ("swapped", "{actor} swapped {subject} and {other} in {note}."),
                    ("table_settled", "{actor} settled a table of {note}."),
                    ("webhook_set", "{actor} set the club's webhook."),
                    ("webhook_removed", "{actor} removed the club's webhook."),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="message",
            name="text",
            field=models.TextField(),
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="games.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "player"), name="one_removal")
                ],
            },
        ),
    ]
