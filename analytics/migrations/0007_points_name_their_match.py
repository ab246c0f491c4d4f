import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("analytics", "0006_redo_points_with_no_match")]

    operations = [
        migrations.AlterField(
            model_name="ratingpoint",
            name="match",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="games.match",
            ),
        ),
    ]
