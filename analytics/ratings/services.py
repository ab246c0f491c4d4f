"""Working out a ladder's ratings, in the order in which its matches finished."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import OuterRef, Subquery

from analytics.models import Analysis, Ladder, RatingPoint, Standing
from analytics.ratings.rater import Rater, Rating
from analytics.shared.registry import VERSION, analytics_of
from games.clubs.selectors import lock_clubs
from games.models import Notice, NoticeKind, Player
from games.models.bulk import insert_models

# Small, because on SQLite every move waits for a batch.
BATCH_SIZE = 100
POINTS_FORGOTTEN_AT_ONCE = 500


@transaction.atomic
def rate_batch(ladder_id: int) -> None:
    """Rate the next matches. A new match is appended; a backdated one redoes what followed it."""
    ladders = Ladder.objects.filter(pk=ladder_id)
    # So that its season is not removed meanwhile.
    lock_clubs(ladders.values_list("club", flat=True))
    ladder = ladders.select_for_update().first()
    if ladder is None or ladder.unrated_from is None:
        return
    if not _forget_from(ladder, ladder.unrated_from):
        return
    due = ladder.analyses.filter(finished_at__gte=ladder.unrated_from)
    ladder.unrated_from = None
    # A batch ends between two moments, so that a time is enough to say where the next begins.
    if (
        last := due.order_by("finished_at")
        .values_list("finished_at", flat=True)[BATCH_SIZE:]
        .first()
    ):
        later = due.filter(finished_at__gt=last).order_by("finished_at")
        ladder.unrated_from = later.values_list("finished_at", flat=True).first()
        due = due.filter(finished_at__lte=last)
    _append(ladder, list(due.defer("counts", "cases").order_by("finished_at", "tiebreak")))
    ladder.save()


def _forget_from(ladder: Ladder, moment: datetime) -> bool:
    """Takes back some of the points since then, latest first. Returns whether that was all."""
    outdated = ladder.points.filter(at__gte=moment).order_by("-at", "-id")
    if some := dict(outdated.values_list("pk", "player")[:POINTS_FORGOTTEN_AT_ONCE]):
        players = set(some.values())
        RatingPoint.objects.filter(pk__in=some).delete()
        own = ladder.points.filter(player=OuterRef("pk")).order_by("-id").values("pk")
        latest = Player.objects.filter(pk__in=players).values(point=Subquery(own[:1]))
        ladder.standings.filter(player_id__in=players).delete()
        insert_models([_standing(point) for point in RatingPoint.objects.filter(pk__in=latest)])
    return len(some) < POINTS_FORGOTTEN_AT_ONCE


def _append(ladder: Ladder, analyses: Sequence[Analysis]) -> None:
    rater = Rater(analytics_of(ladder.game).skill_spread)
    newcomer = Standing(mu=rater.newcomer.mu, sigma=rater.newcomer.sigma, played=0, wins=0)
    stored = ladder.standings.filter(player_id__in={p for a in analyses for p in a.players})
    latest: dict[int, Standing | RatingPoint] = {row.player_id: row for row in stored}
    points = []
    for analysis in analyses:
        before = [latest.get(player, newcomer) for player in analysis.players]
        after = rater.rate([Rating(row.mu, row.sigma) for row in before], analysis.ranks)
        for seat, player in enumerate(analysis.players):
            has_won = analysis.ranks[seat] == 1
            latest[player] = point = RatingPoint(
                ladder=ladder,
                player_id=player,
                match_id=analysis.match_id,
                at=analysis.finished_at,
                mu_before=before[seat].mu,
                place=analysis.ranks[seat],
                table_size=len(analysis.ranks),
                mu=after[seat].mu,
                sigma=after[seat].sigma,
                played=before[seat].played + 1,
                wins=before[seat].wins + has_won,
                streak=before[seat].streak + 1 if has_won else 0,
            )
            points.append(point)
    insert_models(points)
    stored.delete()
    insert_models(list(map(_standing, latest.values())))
    if ladder.season_id is None:
        _tell_players(ladder, points)


def _tell_players(ladder: Ladder, points: Sequence[RatingPoint]) -> None:
    """A rating follows the news of its result, once. An import or a recount is no news."""
    kinds = (NoticeKind.MATCH_OVER, NoticeKind.RESULT_CHANGED, NoticeKind.RATING)
    told = Notice.objects.filter(
        match__in={point.match_id for point in points},
        match__analysis_version__gte=VERSION,
        kind__in=kinds,
    )
    rows = told.order_by("pk").values_list("match", "player", "kind")
    last_told = {(match, player): kind for match, player, kind in rows}
    insert_models(
        [
            Notice(
                kind=NoticeKind.RATING,
                player_id=point.player_id,
                club_id=ladder.club_id,
                match_id=point.match_id,
                details={"rating": point.change},
            )
            for point in points
            if last_told.get((point.match_id, point.player_id)) not in (None, NoticeKind.RATING)
        ]
    )


def _standing(latest: Standing | RatingPoint) -> Standing:
    copied = ("ladder_id", "player_id", "mu", "sigma", "played", "wins", "streak")
    return Standing(**{field: getattr(latest, field) for field in copied})
