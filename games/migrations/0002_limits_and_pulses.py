from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Usage",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="A keyed hash, so that no address is stored.",
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("count", models.PositiveIntegerField(default=0)),
                ("ends_at", models.DateTimeField()),
            ],
        ),
        migrations.AlterField(
            model_name="pulse",
            name="part",
            field=models.CharField(
                choices=[
                    ("web", "A web server was taking requests"),
                    ("clock", "The clocks have run up to this moment"),
                    ("quick", "A quick worker took a task"),
                    ("notices", "A notices worker took a task"),
                    ("slow", "A slow worker took a task"),
                ],
                max_length=10,
                primary_key=True,
                serialize=False,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("finished_at", None)),
                fields=["creator"],
                name="match_unfinished",
            ),
        ),
    ]
