"""Bringing the figures up to date. The rows say what is due, so it is safe to run at any time."""

from django.db import transaction

from analytics.models import Ladder
from analytics.services import analysing, rating
from games.models import Match, Status


def do_a_slice() -> bool:
    """Do a short piece of what is due. False if nothing was."""
    worked = analysing.analyse_a_batch()
    for ladder in Ladder.objects.filter(unrated_from__isnull=False):
        # Rating now would be wasted if an earlier match is about to turn up.
        if not analysing.has_more_for(ladder):
            rating.rate_a_batch(ladder.pk)
            worked = True
    return worked


def catch_up() -> None:
    while do_a_slice():
        pass


def rebuild() -> int:
    """Discard every figure, and replay the archive. Returns the number of matches."""
    with transaction.atomic():
        finished = Match.objects.filter(status=Status.FINISHED)
        count = finished.update(analysis_version=Match.NOT_ANALYSED)
        Ladder.objects.all().delete()
    catch_up()
    return count
