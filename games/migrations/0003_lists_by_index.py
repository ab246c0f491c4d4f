from django.apps.registry import Apps
from django.db import migrations, models


def copy_finishing_times(apps: Apps, editor: object) -> None:
    its_match = apps.get_model("games", "Match").objects.filter(pk=models.OuterRef("match"))
    apps.get_model("games", "Seat").objects.update(finished_at=its_match.values("finished_at"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_limits_and_pulses"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="finished_at",
            field=models.DateTimeField(
                blank=True,
                help_text="Its match's, so that an index lists a player's by date.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["club", "status", "-id"], name="match_by_club_status"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "finished_at", "match"], name="seat_history"),
        ),
        migrations.RunPython(copy_finishing_times, migrations.RunPython.noop),
    ]
