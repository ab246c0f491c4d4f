"""Asking for reviews, and working them out."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from analytics.models import Hint, Review
from analytics.reviews.findings import review
from analytics.reviews.services.counts import recount_review, what_is_counted
from analytics.reviews.services.mistakes import keep_mistakes
from analytics.scopes.replays import replays_of
from analytics.scopes.selectors import stale_matches
from analytics.shared.advice import with_names
from analytics.shared.totals import REVIEW_VERSION
from games.clubs.selectors import lock_clubs
from games.errors import Code, Refusal
from games.lib.leases import run_next_job
from games.lib.memos import Memo
from games.lib.queue import enqueue_on_commit
from games.lib.snapshots import outside_snapshot
from games.matches.selectors.lookups import require_status
from games.models import Import, Match, MatchEvent, Player, Status
from games.notifications.services.alerts import alert_players

TASK = "analytics.review"
REST_AFTER_FAILURE = timedelta(hours=1)
FAILED = "The coach could not get through this match. It will try again if you ask in an hour."
NOT_REVIEWED = "The coach could not review one of your matches."
# While this many events come within this time, a review waits until someone asks for it.
BUSY_EVENTS, BUSY_WITHIN = 200, timedelta(seconds=10)
QUEUED_AT_ONCE = 200

_latest_findings: Memo[dict[str, Any]] = Memo(2)


@outside_snapshot()
def get_or_request_review(match: Match) -> dict[str, Any] | None:
    """The match's review, or None once it has been put at the front of the queue."""
    if match.status == Status.ABANDONED:
        raise Refusal(Code.NO_REVIEW, "The match was abandoned, so nobody had a chance to win.")
    require_status(match, Status.FINISHED)
    if match.is_offline_result:
        raise Refusal(Code.NO_REVIEW, "It was played at a table, so its moves are not known.")
    stored, _ = Review.objects.only(
        "version", "leased_until", "failed_at", "is_awaited"
    ).get_or_create(match=match)
    if stored.version == REVIEW_VERSION and (findings := _named_findings(match, stored)):
        return findings
    if stored.failed_at and timezone.now() < stored.failed_at + REST_AFTER_FAILURE:
        raise Refusal(Code.REVIEW_FAILED, FAILED)
    if stored.version != Review.NOT_DONE or stored.failed_at or not stored.is_awaited:
        unchanged = Review.objects.filter(pk=stored.pk, version=stored.version)
        unchanged.update(version=Review.NOT_DONE, is_awaited=True, failed_at=None)
        enqueue_on_commit(TASK)
    return None


def _named_findings(match: Match, stored: Review) -> dict[str, Any] | None:
    """A long match's are megabytes, and no other thread runs while they are parsed."""
    names = list(map(str, match.seat_list))
    # Its lease ends as it is written.
    key = (match.public_id, stored.leased_until, *names)
    if (named := _latest_findings.get(key)) is None and (findings := stored.findings):
        named = {**findings, "decisions": [with_names(d, names) for d in findings["decisions"]]}
        _latest_findings.put(key, named)
    return named


def review_or_failure(match: Match) -> tuple[dict[str, Any] | None, str]:
    """For whatever shows a match's moves whether or not the coach got through them."""
    try:
        return get_or_request_review(match) if match.status == Status.FINISHED else None, ""
    except Refusal as refusal:
        return None, refusal.detail


def request_reviews(matches: Iterable[Match]) -> None:
    """Of those that were played here, and of those that the figures count."""
    wanted = [m for m in matches if m.can_be_analysed or _was_played_here(m)]
    if wanted:
        # A daily deal's board is waiting for its accuracy.
        reviews = [Review(match=m, is_awaited=m.daily_id is not None) for m in wanted]
        Review.objects.bulk_create(reviews, ignore_conflicts=True)
        enqueue_on_commit(TASK)


def _was_played_here(match: Match) -> bool:
    return bool(match.creator_id or match.daily_id) and match.last_event >= 0


def process_next_review() -> bool:
    """Returns False if none was due."""
    has_queued = _queue_outdated()
    due = Review.objects.filter(version=Review.NOT_DONE, failed_at=None)
    if due.exists() and (_is_play_busy() or _are_figures_behind()):
        due = due.filter(is_awaited=True)
    in_order = due.select_related("match").order_by("-is_awaited", "-id")
    return run_next_job(in_order, _work_out, _mark_failed) or has_queued


def _queue_outdated() -> bool:
    outdated = Review.objects.filter(version__gt=Review.NOT_DONE, version__lt=REVIEW_VERSION)
    if some := list(outdated.values_list("pk", flat=True)[:QUEUED_AT_ONCE]):
        outdated.filter(pk__in=some).update(
            version=Review.NOT_DONE, is_awaited=False, findings=None
        )
    return bool(some)


def _work_out(wanted: Review) -> None:
    match = wanted.match
    if not (replay := replays_of([match]).get(match.pk)):
        return
    hints = set(Hint.objects.filter(match=match).values_list("seat", "turn"))
    moves = zip((step.event.get("seat") for step in replay.steps), replay.turns, strict=True)
    hinted = {n for n, move in enumerate(moves) if move in hints}
    findings = review(replay.steps, replay.by_server, hinted)
    counted = what_is_counted(replay.steps, findings)
    with transaction.atomic():
        # So that its season is not removed meanwhile.
        lock_clubs([match.club_id])
        list(Match.objects.filter(pk=match.pk).select_for_update(no_key=True).values("pk"))
        # Findings are many times the size of their match, and most of an archive is never opened.
        is_awaited = Review.objects.filter(pk=wanted.pk, is_awaited=True).exists()
        kept = findings if is_awaited or _was_played_here(match) else None
        _release(wanted, findings=kept, version=REVIEW_VERSION, **counted)
        recount_review(match)
        keep_mistakes(match, replay.steps, findings)


@transaction.atomic
def _mark_failed(wanted: Review) -> None:
    _release(wanted, failed_at=timezone.now())
    players = Player.objects.filter(seats__match=wanted.match)
    page = reverse("review", args=[wanted.match.public_id])
    alert_players(players, NOT_REVIEWED, page, wanted.match.club)


def _release(wanted: Review, **outcome: object) -> None:
    Review.objects.filter(pk=wanted.pk).update(tries=0, leased_until=timezone.now(), **outcome)


def _is_play_busy() -> bool:
    earlier = MatchEvent.objects.order_by("-pk").values_list("at", flat=True)[BUSY_EVENTS - 1 :]
    now = timezone.now()
    return any(now - BUSY_WITHIN < at <= now for at in earlier[:1])


def _are_figures_behind() -> bool:
    """As during an import or after an upgrade, when someone is waiting for them."""
    return Import.objects.filter(stage=Import.Stage.STORING).exists() or stale_matches().exists()
