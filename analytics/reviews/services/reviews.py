"""Asking for reviews, and working them out."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from analytics.models import Review
from analytics.reviews.findings import VERSION, review
from analytics.reviews.services.skill import recount_skill
from games.clubs.selectors import lock_clubs
from games.errors import Code, Refusal
from games.lib.leases import run_next_job
from games.lib.queue import enqueue_on_commit
from games.lib.snapshots import outside_snapshot
from games.matches.selectors.lookups import require_status
from games.matches.selectors.records import stored_events
from games.models import Club, EventSource, Match, MatchEvent, Player, Status
from games.notifications.services.alerts import alert_players
from games.rules.record import replay

TASK = "analytics.review"
REST_AFTER_FAILURE = timedelta(hours=1)
FAILED = "The coach could not get through this match. It will try again if you ask in an hour."
NOT_REVIEWED = "The coach could not review one of your matches."
# While this many events come within this time, a review waits until someone asks for it.
BUSY_EVENTS, BUSY_WITHIN = 200, timedelta(seconds=10)
DEMO_REVIEWED = timedelta(days=40)
UNCHOSEN = (EventSource.FORCED, EventSource.ORDER, EventSource.TIMEOUT)


@outside_snapshot()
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
    if stored.failed_at and timezone.now() < stored.failed_at + REST_AFTER_FAILURE:
        raise Refusal(Code.REVIEW_FAILED, FAILED)
    if stored.version != Review.NOT_DONE or stored.failed_at or not stored.is_awaited:
        unchanged = Review.objects.filter(pk=stored.pk, version=stored.version)
        unchanged.update(version=Review.NOT_DONE, is_awaited=True, failed_at=None)
        enqueue_on_commit(TASK)
    return None


def request_reviews(matches: Iterable[Match]) -> None:
    """Has the matches that were played here reviewed before anyone looks, and the demo's latest."""
    demos = set(Club.objects.filter(is_demo=True).values_list("pk", flat=True))
    since = timezone.now() - DEMO_REVIEWED

    def is_wanted(match: Match) -> bool:
        is_recent = match.finished_at is not None and match.finished_at > since
        return match.creator_id is not None or (match.club_id in demos and is_recent)

    if wanted := [Review(match=m) for m in matches if m.last_event >= 0 and is_wanted(m)]:
        Review.objects.bulk_create(wanted, ignore_conflicts=True)
        enqueue_on_commit(TASK)


def process_next_review() -> bool:
    """Returns False if none was due."""
    due = Review.objects.filter(version=Review.NOT_DONE, failed_at=None)
    if due.exists() and _is_play_busy():
        due = due.filter(is_awaited=True)
    in_order = due.select_related("match").order_by("-is_awaited", "-id")
    return run_next_job(in_order, _work_out, _mark_failed)


def _work_out(wanted: Review) -> None:
    match = wanted.match
    rows = stored_events([match], "source")[match.pk]
    steps = list(replay(match.opening, (event for event, _ in rows)))
    # None are left if the match has just been removed.
    if steps:
        findings = review(steps, {n for n, (_, source) in enumerate(rows) if source in UNCHOSEN})
        with transaction.atomic():
            # So that its season is not removed meanwhile.
            lock_clubs([match.club_id])
            list(Match.objects.filter(pk=match.pk).select_for_update(no_key=True).values("pk"))
            _release(wanted, findings=findings, version=VERSION)
            recount_skill(match)


@transaction.atomic
def _mark_failed(wanted: Review) -> None:
    _release(wanted, failed_at=timezone.now())
    players = Player.objects.filter(seats__match=wanted.match)
    alert_players(players, NOT_REVIEWED, reverse("review", args=[wanted.match.public_id]))


def _release(wanted: Review, **outcome: object) -> None:
    Review.objects.filter(pk=wanted.pk).update(tries=0, leased_until=timezone.now(), **outcome)


def _is_play_busy() -> bool:
    earlier = MatchEvent.objects.order_by("-pk").values_list("at", flat=True)[BUSY_EVENTS - 1 :]
    now = timezone.now()
    return any(now - BUSY_WITHIN < at <= now for at in earlier[:1])
