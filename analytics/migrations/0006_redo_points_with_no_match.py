"""Release 1.0.0's rating points name no match. Their ladders are rated again from the start."""

from typing import Any

from django.db import migrations
from django.db.models import Min


def rate_again(apps: Any, editor: Any) -> None:
    unnamed = apps.get_model("analytics", "RatingPoint").objects.filter(match=None)
    ladders = apps.get_model("analytics", "Ladder").objects
    for ladder in list(ladders.filter(pk__in=unnamed.values("ladder"))):
        first = ladder.points.aggregate(at=Min("at"))["at"]
        ladder.unrated_from = min(first, ladder.unrated_from or first)
        ladder.save(update_fields=["unrated_from"])
        ladder.points.all().delete()
        ladder.standings.all().delete()


class Migration(migrations.Migration):
    dependencies = [("analytics", "0005_failed_analyses")]

    operations = [migrations.RunPython(rate_again, migrations.RunPython.noop)]
