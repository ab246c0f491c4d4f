"""Bringing the figures up to date. The rows say what is due, so it is safe to run at any time."""

from itertools import islice

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from analytics.analyses.services import analyse_batch, pacer, retry_failed
from analytics.models import Ladder
from analytics.ratings.services import rate_batch
from analytics.scopes.selectors import stale_matches_in
from games.models import Import, Match, Status

# A match is on two: its season's, and that of all time.
LADDERS_A_SLICE = 2


def catch_up_slice() -> bool:
    """Do a short piece of what is due. False if nothing was."""
    retry_failed()
    worked = analyse_batch()
    # The latest first, so that tonight's result does not wait for a long history to be redone.
    due = Ladder.objects.filter(unrated_from__isnull=False).order_by("-unrated_from")
    # Rating now would be wasted if an earlier match is about to turn up.
    importing = Import.objects.filter(stage=Import.Stage.STORING, leased_until__gt=timezone.now())
    due = due.exclude(Exists(importing.filter(club=OuterRef("club"))))
    ready = (each for each in due if not stale_matches_in(each.club_id, each.game).exists())
    for ladder in islice(ready, LADDERS_A_SLICE):
        with pacer.turn():
            rate_batch(ladder.pk)
        worked = True
    return worked


def catch_up_fully() -> None:
    while catch_up_slice():
        pass


def rebuild_figures() -> int:
    """Discard every figure, and replay the archive. Returns the number of matches."""
    with transaction.atomic():
        finished = Match.objects.filter(status=Status.FINISHED)
        count = finished.update(analysis_version=Match.NOT_ANALYSED)
        Ladder.objects.all().delete()
    catch_up_fully()
    return count
