"""Bots finish the matches that every person has left, behind everyone who is still playing."""

from django.db import transaction

from games.lib.failures import log_and_continue
from games.lib.leases import JOB_LEASE, take_leases
from games.matches.selectors.lookups import locked_matches, prefetch_seats
from games.matches.services.writer import MatchWriter
from games.models import Match


def play_out_next() -> bool:
    """Makes a few moves in one, and returns False if none was due. The oldest ends first."""
    due = Match.objects.filter(plays_out_at__isnull=False).order_by("pk")
    leased = take_leases(due, JOB_LEASE, field="plays_out_at")
    for match in (
        due.filter(pk__in=leased).select_related("club").prefetch_related(prefetch_seats())
    ):
        with log_and_continue(f"The bots of match {match.pk}"):
            _think_and_store(match)
    return bool(leased)


def _think_and_store(match: Match) -> None:
    """They think before any lock is taken. If the match has moved on by then, that is wasted."""
    unchanged = {"pk": match.pk, "last_event": match.last_event, "status": match.status}
    writer = MatchWriter(match)
    writer.play_on()
    with transaction.atomic():
        if locked_matches().prefetch_related(None).filter(**unchanged).first():
            writer.save()
