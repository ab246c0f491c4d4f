"""What matches did to their players' ratings."""

from collections.abc import Iterable, Sequence

from django.db.models import OuterRef, Q, QuerySet, Subquery

from analytics.models import Ladder, RatingPoint
from analytics.scopes.selectors import Scope
from analytics.shared.registry import VERSION
from games.models import Match, Player, Status

HISTORY_POINTS = 300

RatingChanges = dict[int, RatingPoint]
"""By player's id."""


def points_on(scope: Scope) -> QuerySet[RatingPoint]:
    """Each has its ``match_public_id``, which is None if the match has just been deleted."""
    public_id = Match.objects.filter(pk=OuterRef("match")).values("public_id")
    return RatingPoint.objects.filter(scope.on_ladder).annotate(match_public_id=Subquery(public_id))


def rating_history(scope: Scope, player: Player) -> list[RatingPoint]:
    """Their most recent points, oldest first."""
    points = points_on(scope).filter(player=player).order_by("-id")
    return list(points[:HISTORY_POINTS])[::-1]


def rating_changes(match: Match) -> RatingChanges | None:
    """Empty if the match does not count, and None while the ratings are being worked out."""
    return rating_changes_in([match]).get(match.pk, {})


def rating_changes_in(matches: Iterable[Match]) -> dict[int, RatingChanges | None]:
    """Maps the id of each match that counts to what it did to the ratings of all time.

    That is None while they are being worked out.
    """
    counted = [m for m in matches if m.club_id and m.status == Status.FINISHED and m.counts]
    analysed = [match for match in counted if match.analysis_version >= VERSION]
    ladders = list(Ladder.objects.filter(club__in={m.club_id for m in analysed}, season=None))
    unrated_from = {(ladder.club_id, ladder.game): ladder.unrated_from for ladder in ladders}

    def is_rated(match: Match) -> bool:
        due, at = unrated_from.get((match.club_id or 0, match.game)), match.finished_at
        return not (due and at and due <= at)

    found: dict[int, RatingChanges] = {match.pk: {} for match in analysed if is_rated(match)}
    # By their times, which an index holds.
    at_those_times = Q(ladder__in=ladders, at__in=[match.finished_at for match in analysed])
    for point in RatingPoint.objects.filter(at_those_times):
        if point.match_id in found:
            found[point.match_id][point.player_id] = point
    return {match.pk: found.get(match.pk) for match in counted}


def changes_by_seat(matches: Sequence[Match], **signal: object) -> dict[int, list[dict[str, int]]]:
    changes = rating_changes_in(matches)
    return {
        match.pk: [own[seat.player_id or 0].change for seat in match.seat_list]
        for match in matches
        if (own := changes.get(match.pk)) and set(own) == {s.player_id for s in match.seat_list}
    }
