"""Keeps a club's results and figures true when something that they rest on changes."""

from django.db.models import QuerySet

from games.lib.signals import results_changed
from games.models import Match, Status


def mark_for_analysis(matches: QuerySet[Match]) -> None:
    """Have the figures take these matches in afresh."""
    finished = matches.filter(status=Status.FINISHED)
    if finished.update(analysis_version=Match.NOT_ANALYSED):
        results_changed.send(Match)
