"""Replaying finished matches, and storing their facts."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from analytics.analyses import finishes
from analytics.figures.services import retally
from analytics.models import Analysis, FailedAnalysis, Ladder, Review
from analytics.reviews.services import reviews
from analytics.reviews.services.counts import add_reviews
from analytics.scopes.replays import each_replay
from analytics.scopes.selectors import stale_matches
from analytics.shared.cases import pack
from analytics.shared.registry import VERSION, analytics_of
from games.clubs.selectors import lock_clubs
from games.lib.failures import log_and_continue
from games.lib.pacing import Pacer
from games.matches.selectors.records import as_seat_lists
from games.models import Match, Seat
from games.models.bulk import insert_models
from games.notifications.services.health import alert_operators
from games.rules.position import PRESENT

BATCH_SIZE = 50
BATCH_EVENTS = 10_000
CANDIDATES = 200
RETRY_AFTER = timedelta(hours=1)
NOT_ANALYSED = "A match could not be analysed, and will be tried again. The log says which."

pacer = Pacer()


class Replayed(NamedTuple):
    counts: list[dict[str, int]]
    comeback: int | None = None
    cases: bytes | None = None


def analyse_batch() -> bool:
    """Take in some matches that lack a current analysis. False if there were none."""
    batch = _next_batch()
    if batch:
        with log_and_continue("The analysis of a batch", partial(_analyse_one_by_one, batch)):
            _analyse(batch)
    return bool(batch)


def _next_batch() -> list[Match]:
    """Of one game, since each batch rewrites every tally that it touches."""
    # Newest first, so that tonight's match does not wait behind another club's long import.
    stale = stale_matches().order_by("analysis_version", "-finished_at")
    newest = list(stale.values_list("pk", "game", "last_event")[:CANDIDATES])
    pks, events = list[int](), 0
    for pk, game, last_event in newest:
        if game == newest[0][1] and len(pks) < BATCH_SIZE and events < BATCH_EVENTS:
            pks.append(pk)
            events += last_event + 1
    return _with_seats(stale.filter(pk__in=pks))


def _with_seats(matches: QuerySet[Match]) -> list[Match]:
    seats = Seat.objects.only("match", "number", "player", "bot", "rank", "score")
    return list(matches.prefetch_related(as_seat_lists(seats)))


def _analyse_one_by_one(batch: Sequence[Match]) -> None:
    for match in batch:
        with log_and_continue(f"The analysis of match {match.pk}", partial(_put_off, match)):
            _analyse([match])


@transaction.atomic
def _put_off(match: Match) -> None:
    """Its result counts meanwhile, since ratings need only the places."""
    with log_and_continue(f"The result of match {match.pk}"):
        _store([match], {})
    if Match.objects.filter(pk=match.pk).update(analysis_version=VERSION):
        FailedAnalysis.objects.get_or_create(match=match)
        alert_operators(NOT_ANALYSED)


def retry_failed() -> None:
    """Each is replayed first, so that one which fails again has no ratings redone."""
    now = timezone.now()
    due = FailedAnalysis.objects.filter(at__lte=now - RETRY_AFTER).select_related("match")
    for failed in due.order_by("at")[:1]:
        own = FailedAnalysis.objects.filter(pk=failed.pk)
        own.update(at=now)
        with log_and_continue(f"The analysis of match {failed.match_id}"):
            _replayed([failed.match] if failed.match.can_be_analysed else [])
            with transaction.atomic():
                Match.objects.filter(pk=failed.match_id).update(analysis_version=Match.NOT_ANALYSED)
                own.delete()


def _analyse(batch: Sequence[Match]) -> None:
    # The slow part needs no lock, since a match that is rewritten meanwhile is passed over.
    counted = _replayed([match for match in batch if match.can_be_analysed])
    with pacer.turn():
        _store(batch, counted)


def remove_from_figures(matches: Sequence[Match], **signal: object) -> None:
    """Take these locked matches out of the figures."""
    for ladder, group in _by_ladder(matches):
        _replace(ladder, group, [])
    Review.objects.filter(match__in=matches).delete()


def _by_ladder(matches: Sequence[Match]) -> Iterator[tuple[Ladder, list[Match]]]:
    """Each ladder is locked as it comes, and always in the same order."""
    groups = defaultdict(list)
    for match in matches:
        if match.club_id is not None:
            groups[match.club_id, match.game].append(match)
    for (club_id, game), group in sorted(groups.items()):
        ladders = Ladder.objects.select_for_update()
        yield ladders.get_or_create(club_id=club_id, game=game, season=None)[0], group


def _replayed(matches: Sequence[Match]) -> dict[int, Replayed]:
    counted = {}
    for pk, replay in each_replay(matches):
        steps, last = replay.steps, replay.steps[-1].after
        analytics, winner = analytics_of(last.game.key), (last.ranks or []).index(1)
        cases = analytics.explorer.cases(steps, replay.at_random) if analytics.explorer else []
        counted[pk] = Replayed(
            analytics.counts_of(steps), finishes.comeback(steps, winner), pack(cases)
        )
    return counted


@transaction.atomic
def _store(batch: Sequence[Match], counted: dict[int, Replayed]) -> None:
    # So that no season comes or goes meanwhile.
    lock_clubs(match.club_id for match in batch)
    # Asked again under the lock, since another worker may have taken the same batch.
    still_stale = stale_matches().filter(pk__in=[match.pk for match in batch]).order_by("pk")
    matches = _with_seats(still_stale.select_for_update(no_key=True))
    revisions = {match.pk: match.revision for match in batch}
    matches = [match for match in matches if match.revision == revisions[match.pk]]
    for ladder, group in _by_ladder(matches):
        new = [_analysis(ladder, match, counted.get(match.pk)) for match in group if match.counts]
        add_reviews(new)
        _replace(ladder, group, new)
    Match.objects.filter(pk__in=[match.pk for match in matches]).update(analysis_version=VERSION)
    reviews.request_reviews(matches)


def _replace(ladder: Ladder, matches: Sequence[Match], new: Sequence[Analysis]) -> None:
    stored = Analysis.objects.filter(match__in=matches)
    old = list(stored)
    retally(ladder, old, new)
    left = Ladder.objects.filter(pk__in={each.season_ladder_id or 0 for each in old})
    seasons_left = set(left.values_list("season", flat=True)) if old else set()
    for season in ladder.club.seasons.all():
        added = [each for each in new if season.starts_at <= each.finished_at < season.ends_at]
        if added or season.pk in seasons_left:
            of_season, _ = Ladder.objects.select_for_update().get_or_create(
                club=ladder.club, game=ladder.game, season=season
            )
            for analysis in added:
                analysis.season_ladder = of_season
            retally(
                of_season, [each for each in old if each.season_ladder_id == of_season.pk], added
            )
    stored.delete()
    insert_models(new)


def _analysis(ladder: Ladder, match: Match, replayed: Replayed | None) -> Analysis:
    assert match.finished_at is not None
    seats = match.seat_list
    counts, comeback, cases = replayed or Replayed([{} for _ in seats])
    ranks, scores = [seat.rank for seat in seats], [seat.score for seat in seats]
    # A win that somebody's leaving decided sets no record.
    is_played_out = all(seat.presence == PRESENT for seat in seats)
    # From the record's id, so that it is the same in whatever order or place it was imported.
    digest = hashlib.sha256(match.record_id.encode()).digest()
    return Analysis(
        match=match,
        ladder=ladder,
        finished_at=match.finished_at,
        tiebreak=int.from_bytes(digest[:7]),
        players=[seat.player_id for seat in seats],
        ranks=ranks,
        counts=counts,
        cases=cases,
        comeback=comeback if is_played_out else None,
        margin=finishes.margin(match.rules, ranks, scores) if is_played_out else None,
    )
