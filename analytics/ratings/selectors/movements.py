"""Who has risen on a leaderboard, and who has fallen."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from analytics.models import RatingPoint
from analytics.ratings.selectors.leaderboards import Leaderboard, ranked_standings, ranks_of
from analytics.scopes.selectors import Scope
from games.models import Season

LATELY = timedelta(days=30)


class Movement(NamedTuple):
    places: int
    """Up is positive."""
    points: int


class Movements(NamedTuple):
    since: str
    """As in "since Spring"."""
    by_player: Mapping[int, Movement]
    """By id. Someone who was not on the leaderboard then has none."""

    @property
    def has_any(self) -> bool:
        return any(map(any, self.by_player.values()))


def seasons_before(scope: Scope) -> list[Season]:
    """Those in which the game was played, latest first."""
    assert scope.season is not None
    earlier = scope.club.seasons.filter(first_day__lt=scope.season.first_day)
    played = scope.season_ladders.values("season")
    return list(earlier.filter(pk__in=played))


def movements(scope: Scope, board: Leaderboard) -> Movements:
    """A season's table is set against the last one's, and that of all time against its own past."""
    if not scope.season:
        today = scope.club.today()
        running = scope.club.seasons.filter(first_day__lte=today, last_day__gte=today).first()
        since = f"since {running} began" if running else f"in the last {LATELY.days} days"
        before = _ratings_at(scope, running.starts_at if running else timezone.now() - LATELY)
    elif earlier := seasons_before(scope):
        since = f"since {earlier[0]}"
        before = Leaderboard(Scope(scope.club, scope.game, earlier[0])).ratings
    else:
        return Movements("", {})
    old, new = ranks_of(before), ranks_of(board.ratings)
    moved = {
        pk: Movement(old[pk] - new[pk], round(mu) - round(before[pk]))
        for pk, mu in board.ratings.items()
        if pk in before
    }
    return Movements(since, moved)


def _ratings_at(scope: Scope, moment: datetime) -> dict[int, float]:
    ratings = ranked_standings(scope).values_list("player", rating_at(moment))
    return {pk: mu for pk, mu in ratings if mu is not None}


def rating_at(moment: datetime) -> Subquery:
    """For a query of standings. It goes by id, with which an index finds a point at once."""
    earlier = RatingPoint.objects.filter(ladder=OuterRef(OuterRef("ladder")), at__lt=moment)
    last = Subquery(earlier.order_by("-at", "-id").values("pk")[:1])
    own = RatingPoint.objects.filter(ladder=OuterRef("ladder"), player=OuterRef("player"))
    return Subquery(own.filter(pk__lte=last).order_by("-id").values("mu")[:1])
