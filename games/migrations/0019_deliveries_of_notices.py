import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_existing_notices_and_matches"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="delivery",
            name="one_delivery",
        ),
        migrations.RemoveConstraint(
            model_name="delivery",
            name="one_of_tournament",
        ),
        migrations.RemoveConstraint(
            model_name="delivery",
            name="one_of_message",
        ),
        migrations.RemoveConstraint(
            model_name="delivery",
            name="one_of_alert",
        ),
        migrations.RemoveField(
            model_name="delivery",
            name="alert",
        ),
        migrations.RemoveField(
            model_name="delivery",
            name="kind",
        ),
        migrations.RemoveField(
            model_name="delivery",
            name="match",
        ),
        migrations.RemoveField(
            model_name="delivery",
            name="message",
        ),
        migrations.RemoveField(
            model_name="delivery",
            name="noticed_at",
        ),
        migrations.RemoveField(
            model_name="delivery",
            name="tournament",
        ),
        migrations.AlterField(
            model_name="delivery",
            name="notice",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.notice"
            ),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="topic",
            field=models.CharField(
                help_text="That kind and thing, and its sender.", max_length=100
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(fields=("channel", "topic"), name="one_per_topic"),
        ),
    ]
