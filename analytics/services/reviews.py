"""Asking for reviews, and working them out."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from analytics.models import Review
from analytics.review import VERSION, review
from games.errors import Code, Refusal
from games.lib.leases import take_leases
from games.lib.queue import enqueue_on_commit
from games.matches.selectors.lookups import require_status
from games.models import Match, Status
from games.rules.record import replay

TASK = "analytics.review"
LEASE = timedelta(minutes=1)


def get_or_request_review(match: Match) -> dict[str, Any] | None:
    """The match's review, or None once it has been put at the front of the queue."""
    if match.status == Status.ABANDONED:
        raise Refusal(Code.NO_REVIEW, "The match was abandoned, so nobody had a chance to win.")
    require_status(match, Status.FINISHED)
    if match.is_offline_result:
        raise Refusal(Code.NO_REVIEW, "It was played at a table, so its moves are not known.")
    stored, _ = Review.objects.get_or_create(match=match)
    if stored.version == VERSION:
        findings: dict[str, Any] | None = stored.findings
        return findings
    if stored.version != Review.NOT_DONE or not stored.is_awaited:
        unchanged = Review.objects.filter(pk=stored.pk, version=stored.version)
        unchanged.update(version=Review.NOT_DONE, is_awaited=True)
        enqueue_on_commit(TASK)
    return None


def request_reviews(matches: Iterable[Match]) -> None:
    """Have the matches that were played here reviewed before anyone looks."""
    if played_here := [Review(match=m) for m in matches if m.creator_id and m.last_event >= 0]:
        Review.objects.bulk_create(played_here, ignore_conflicts=True)
        enqueue_on_commit(TASK)


def process_next_review() -> bool:
    """Returns False if none was due."""
    due = Review.objects.filter(version=Review.NOT_DONE).order_by("-is_awaited", "-id")
    leased = Review.objects.filter(pk__in=take_leases(due, LEASE))
    if not (wanted := leased.select_related("match").first()):
        return False
    events = wanted.match.events.values_list("data", flat=True)
    findings = review(list(replay(wanted.match.opening, events)))
    leased.update(findings=findings, version=VERSION, leased_until=timezone.now())
    return True
