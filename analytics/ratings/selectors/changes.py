"""What matches did to their players' ratings."""

from collections.abc import Iterable

from django.db.models import OuterRef, Q, QuerySet, Subquery

from analytics.models import Ladder, RatingPoint
from analytics.scopes.selectors import Scope
from analytics.shared.registry import VERSION
from games.models import Club, Match, Player, Status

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
    return rating_changes_in(match.club, [match]).get(match.pk, {})


def rating_changes_in(
    club: Club | None, matches: Iterable[Match]
) -> dict[int, RatingChanges | None]:
    """Maps the id of each match that counts to what it did to the ratings of all time.

    That is None while they are being worked out.
    """
    counted = [match for match in matches if match.status == Status.FINISHED and match.counts]
    if club is None or not counted:
        return {}
    ladders = list(Ladder.objects.filter(club=club, season=None))
    unrated_from = {ladder.game: ladder.unrated_from for ladder in ladders}

    def is_rated(match: Match) -> bool:
        due, at = unrated_from.get(match.game), match.finished_at
        return match.analysis_version >= VERSION and not (due and at and due <= at)

    found: dict[int, RatingChanges] = {match.pk: {} for match in counted if is_rated(match)}
    # By their times, which an index holds.
    at_those_times = Q(ladder__in=ladders, at__in=[match.finished_at for match in counted])
    for point in RatingPoint.objects.filter(at_those_times):
        if point.match_id in found:
            found[point.match_id][point.player_id] = point
    return {match.pk: found.get(match.pk) for match in counted}
