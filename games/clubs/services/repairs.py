"""Keeps a club's results and figures true when something that they rest on changes."""

from datetime import date, datetime, timedelta, tzinfo
from itertools import groupby

from django.db.models import OuterRef, QuerySet, Subquery

from games.lib.signals import results_changed
from games.models import Club, Match, Seat, Status

BATCH_SIZE = 500
STEP = timedelta(milliseconds=1)


def mark_for_analysis(matches: QuerySet[Match]) -> None:
    """Have the figures take these matches in afresh."""
    finished = matches.filter(status=Status.FINISHED)
    if finished.update(analysis_version=Match.NOT_ANALYSED):
        results_changed.send(Match)


def keep_days_of_results(club: Club, old_zone: tzinfo) -> None:
    """Moves each offline result as little as keeps its day and its order in the new time zone."""
    offline = club.matches.filter(status=Status.FINISHED, last_event__lt=0)
    stored = offline.order_by("finished_at", "pk").values_list("pk", "finished_at")
    results = [(pk, at) for pk, at in stored if at]
    moved = []
    for day, group in groupby(results, lambda each: each[1].astimezone(old_zone).date()):
        evening = list(group)
        for before, (pk, at) in enumerate(evening):
            if (kept := within_day(club, day, at, before, len(evening) - before - 1)) != at:
                moved.append(Match(pk=pk, finished_at=kept))
    its_match = Match.objects.filter(pk=OuterRef("match")).values("finished_at")
    for start in range(0, len(moved), BATCH_SIZE):
        Match.objects.bulk_update(batch := moved[start : start + BATCH_SIZE], ["finished_at"])
        Seat.objects.filter(match__in=batch).update(finished_at=Subquery(its_match))
        mark_for_analysis(Match.objects.filter(pk__in=[match.pk for match in batch]))


def within_day(club: Club, day: date, at: datetime, before: int = 0, after: int = 0) -> datetime:
    """The nearest moment in the club's day that leaves room for so many results on each side."""
    start, end = club.span_of(day)
    return min(max(at, start + before * STEP), end - (after + 1) * STEP)
