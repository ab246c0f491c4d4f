"""Keeps a club's figures, and mirrors of its archive, true when a result changes."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from games.lib import news
from games.lib.signals import results_changed, results_withdrawn
from games.models import Change, Match, Status
from games.models.bulk import insert_models


def mark_for_analysis(matches: QuerySet[Match]) -> None:
    """Have the figures take these matches in afresh."""
    finished = matches.filter(status=Status.FINISHED)
    if finished.update(analysis_version=Match.NOT_ANALYSED):
        results_changed.send(Match)


def mark_as_changed(matches: QuerySet[Match]) -> None:
    """Their records change in this transaction."""
    note_changes(matches)
    mark_for_analysis(matches)


def withdraw_results(matches: Sequence[Match]) -> None:
    """These locked matches are about to be removed or rewritten, in this transaction."""
    note_changes(matches)
    results_withdrawn.send(Match, matches=matches)


def note_changes(matches: Iterable[Match]) -> None:
    """Tells mirrors of those that are in a club's archive."""
    if isinstance(matches, QuerySet):
        matches = matches.only("club", "public_id", "status", "is_sealed").order_by("pk")
    finished = (each for each in matches if each.status == Status.FINISHED)
    archived = (each for each in finished if each.club_id and not each.is_sealed)
    if changes := [Change(club_id=each.club_id or 0, match=each.public_id) for each in archived]:
        insert_models(changes)
        news.announce((Change.feed_kind(), each.club_id) for each in changes)
