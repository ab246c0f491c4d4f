import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.fields
import games.rules.registry


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_logins_names_and_previews"),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("number", models.BigIntegerField(help_text="Its `id` in the API.", null=True)),
                (
                    "match",
                    models.CharField(help_text="Its public id, which outlasts it.", max_length=16),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("owner", models.BigIntegerField(help_text="A player's id, or a club's.")),
                ("last", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="MirroredName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        help_text="So that no closed account's name is kept.", max_length=40
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Share",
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
                (
                    "game",
                    models.CharField(choices=games.rules.registry.game_choices, max_length=30),
                ),
                (
                    "span",
                    models.CharField(
                        choices=[("all_time", "All time"), ("latest_season", "Latest season")],
                        default="all_time",
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="notice",
            name="notice_has_one_owner",
        ),
        migrations.AddField(
            model_name="delivery",
            name="notice",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.notice",
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="topic",
            field=models.CharField(
                default="", help_text="That kind and thing, and its sender.", max_length=100
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="details",
            field=models.JSONField(
                default=dict,
                encoder=games.models.fields.CompactJSON,
                help_text="What cannot be looked up later. No names.",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="is_pending",
            field=models.BooleanField(default=False, help_text="It is yet to become deliveries."),
        ),
        migrations.AddField(
            model_name="notice",
            name="log_entry",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.logentry",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="number",
            field=models.BigIntegerField(help_text="Its `id` in the API.", null=True),
        ),
        migrations.AddField(
            model_name="notice",
            name="sender",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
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
                    ("result_changed", "A result is corrected or voided"),
                    ("flagged", "A result is flagged, in a club that you organise"),
                    ("tournament_started", "A tournament starts"),
                    ("new_table", "Your next table in a tournament"),
                    ("tournament_over", "A tournament is over"),
                    ("mention", "Someone mentions you"),
                    ("announcement", "An organiser's announcement"),
                    ("alert", "Something needs your attention"),
                    ("declined", "Someone declines your match"),
                    ("match_started", "A match starts"),
                    ("away", "You are marked away"),
                    ("resigned", "Someone resigns"),
                    ("rating", "A result moves your rating"),
                    ("message", "Someone says something"),
                ],
                max_length=20,
            ),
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
                    ("shared", "{actor} shared the {note}."),
                    ("share_ended", "{actor} stopped sharing the {note}."),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="at",
            field=models.DateTimeField(default=django.utils.timezone.now),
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
                    ("declined", "Someone declines your match"),
                    ("match_started", "A match starts"),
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
                condition=models.Q(("is_pending", True)), fields=["id"], name="notice_pending"
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("sender__isnull", False)),
                fields=["sender"],
                name="notice_of_sender",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("match__isnull", False)),
                fields=["match"],
                name="notice_of_match",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("tournament__isnull", False)),
                fields=["tournament"],
                name="notice_of_tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("message__isnull", False)),
                fields=["message"],
                name="notice_of_message",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("alert__isnull", False)),
                fields=["alert"],
                name="notice_of_alert",
            ),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(fields=("player", "number"), name="notice_in_order"),
        ),
        migrations.AddField(
            model_name="change",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="changes",
                to="games.club",
            ),
        ),
        migrations.AddConstraint(
            model_name="feed",
            constraint=models.UniqueConstraint(fields=("kind", "owner"), name="one_feed"),
        ),
        migrations.AddField(
            model_name="mirroredname",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mirrored_names",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="mirroredname",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="share",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="shares",
                to="games.club",
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("club", "number"), name="change_in_order"),
        ),
        migrations.AddConstraint(
            model_name="mirroredname",
            constraint=models.UniqueConstraint(
                fields=("club", "player", "digest"), name="one_mirrored_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.UniqueConstraint(fields=("club", "game", "span"), name="one_share"),
        ),
    ]
