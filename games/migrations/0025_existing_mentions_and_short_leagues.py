"""Marks the mentions that were noticed, and makes up for matches that a running league lost."""

from collections import Counter
from typing import Any

from django.db import migrations


def mark_mentions(apps: Any, editor: Any) -> None:
    mention = apps.get_model("games", "Message").mentioned.through
    told = apps.get_model("games", "Notice").objects.filter(kind="mention", message__isnull=False)
    pairs = set(told.exclude(player=None).values_list("message", "player"))
    mention.objects.bulk_create(mention(message_id=one, player_id=other) for one, other in pairs)


def make_up_for_lost_matches(apps: Any, editor: Any) -> None:
    """A league that is over keeps the standings that it ended with."""
    tournaments = apps.get_model("games", "Tournament").objects
    for league in tournaments.filter(format="league", status="running"):
        drawn = Counter(league.assignments.values_list("player", flat=True))
        for entrant in league.entrants.filter(has_withdrawn=False):
            for _ in range(league.matches_each - drawn[entrant.player_id]):
                league.assignments.create(player_id=entrant.player_id)


class Migration(migrations.Migration):
    dependencies = [("games", "0024_tournament_repairs_and_mentions")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_mentions, make_up_for_lost_matches)
    ]
