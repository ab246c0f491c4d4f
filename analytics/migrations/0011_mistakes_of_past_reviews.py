"""A review from before 0010 kept no mistakes, so it is marked as outdated, and done again."""

from typing import Any

from django.db import migrations


def outdate_reviews(apps: Any, editor: Any) -> None:
    apps.get_model("analytics", "Review").objects.filter(version=4).update(version=3)


class Migration(migrations.Migration):
    dependencies = [("analytics", "0010_practice")]

    operations = [migrations.RunPython(outdate_reviews, migrations.RunPython.noop)]
