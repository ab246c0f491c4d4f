"""Leaderboards, and the champions of past seasons."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone
from django.utils.functional import cached_property

from analytics.models import Ladder, Standing
from analytics.ratings.rater import ESTABLISHED_AFTER, Rating, has_clear_leader, is_clearly_above
from analytics.scopes.selectors import Scope
from games.models import Club, Player, Season
from games.rules.position import places


@dataclass(frozen=True)
class Entry:
    """One line of a leaderboard."""

    rank: int
    standing: Standing
    is_clear_of_next: bool


class Leaderboard:
    """It ranks bare numbers, and loads only the players that are asked for."""

    def __init__(self, scope: Scope) -> None:
        self._standings = Standing.objects.filter(scope.on_ladder)
        rows = self._standings.values_list("player", "player__name_key", "mu", "sigma")
        ranked = sorted(rows, key=lambda row: (-round(row[2], 1), row[1]))
        self.player_ids = [row[0] for row in ranked]
        self._ratings = [Rating(*row[2:]) for row in ranked]
        # Some results are not in it yet. After a repair, that is all which followed it.
        self.is_updating = scope.ladder.exclude(unrated_from=None).exists()

    def entries(self, player_ids: Collection[int] | None = None) -> list[Entry]:
        """Returns the lines of these players, or of everyone, best first."""
        found = self._standings.select_related("player")
        if player_ids is not None:
            found = found.filter(player__in=player_ids)
        shown = {row.player_id: row for row in found}
        ranks = places([-round(rating.mu, 1) for rating in self._ratings])
        clear = [*map(is_clearly_above, self._ratings, self._ratings[1:]), False]
        lines = zip(self.player_ids, ranks, clear, strict=False)
        return [Entry(rank, shown[pk], is_clear) for pk, rank, is_clear in lines if pk in shown]

    def entry_of(self, player: Player) -> Entry | None:
        return next(iter(self.entries([player.pk])), None)

    @cached_property
    def podium(self) -> list[Entry]:
        return self.entries(self.player_ids[:3])

    @property
    def clear_leader(self) -> Player | None:
        if self.is_updating or not self.podium:
            return None
        first = self.podium[0].standing
        return first.player if has_clear_leader(self._ratings, first.played) else None


@dataclass(frozen=True)
class Title:
    """A finished season's champions: of two or more established players, the best with a win."""

    season: Season
    champions: list[Player]
    is_clear: bool


def most_active(scope: Scope, most: int) -> list[Player]:
    standings = Standing.objects.filter(scope.on_ladder).select_related("player")
    return [row.player for row in standings.order_by("-played", "player")[:most]]


def titles(club: Club, game: str) -> list[Title]:
    """A season has none while its ratings are being redone."""
    own = Standing.objects.filter(ladder=OuterRef("pk"))
    established = own.filter(played__gte=ESTABLISHED_AFTER)
    ladders = (
        Ladder.objects.filter(Exists(own), club=club, game=game, unrated_from=None)
        .annotate(
            best=Subquery(established.filter(wins__gt=0).order_by("-mu").values("mu")[:1]),
            is_contested=Exists(established[1:]),
        )
        .select_related("season__club")
        .order_by("-season__first_day")
    )
    return [
        _title(ladder, ladder.season, ladder.best if ladder.is_contested else None)
        for ladder in ladders
        if ladder.season and ladder.season.ends_at <= timezone.now()
    ]


def _title(ladder: Ladder, season: Season, best: float | None) -> Title:
    if best is None:
        return Title(season, [], is_clear=False)
    # Ratings that are shown alike share the title.
    near = ladder.standings.filter(played__gte=ESTABLISHED_AFTER, wins__gt=0, mu__gte=best - 0.1)
    first, *tied = sorted(
        (row for row in near.select_related("player") if row.rating == round(best, 1)),
        key=lambda row: row.player.name_key,
    )
    others = ladder.standings.exclude(pk=first.pk).order_by("-mu").values_list("mu", "sigma")
    # The runner-up nearly always settles it, so the others are seldom read.
    is_clear = all(
        is_clearly_above(Rating(first.mu, first.sigma), Rating(*other))
        for some in (others[:1], others[1:])
        for other in some
    )
    return Title(season, [row.player for row in (first, *tied)], is_clear)
