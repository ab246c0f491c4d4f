"""The champions of past seasons."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone

from analytics.models import Ladder, Standing
from analytics.ratings.rater import ESTABLISHED_AFTER, Rating, is_clearly_above
from analytics.ratings.selectors.leaderboards import as_shown
from analytics.scopes.selectors import Scope
from games.models import Player, Season


@dataclass(frozen=True)
class Title:
    """A finished season's champions: of two or more established players, the best with a win."""

    season: Season
    champions: list[Player]
    is_clear: bool = False
    passed_over: Standing | None = None
    """The top of its table, if that is someone else."""

    @property
    def why(self) -> str:
        if not self.champions:
            return f"A title takes a win, and two players with {ESTABLISHED_AFTER} matches each."
        lead = "more than luck explains" if self.is_clear else "within noise"
        said = [
            "Theirs was the highest rating among the players who won a match and played "
            f"at least {ESTABLISHED_AFTER}. The lead was {lead}."
        ]
        if top := self.passed_over:
            matches = f"{top.played} match{'es' * (top.played > 1)}"
            lack = f"played only {matches}" if top.is_provisional else "had no win"
            said.append(f"{top.player} was rated higher, but {lack}.")
        if any(each.is_closed for each in self.champions):
            said.append("A closed account keeps its title, though not its place in the table.")
        return " ".join(said)


def titles(scope: Scope) -> list[Title]:
    """Of every season of its game. A season has none while its ratings are being redone."""
    own = Standing.objects.filter(ladder=OuterRef("pk"))
    established = own.filter(played__gte=ESTABLISHED_AFTER)
    ladders = (
        scope.season_ladders.filter(Exists(own), unrated_from=None)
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


def title_among(all_titles: list[Title], season: Season | None) -> Title | None:
    return next((title for title in all_titles if title.season == season), None)


def _title(ladder: Ladder, season: Season, best: float | None) -> Title:
    if best is None:
        return Title(season, [])
    # Ratings that are shown alike share the title.
    near = ladder.standings.filter(mu__gte=best - 0.1).select_related("player").order_by("-mu")
    first, *tied = sorted(
        (r for r in near if as_shown(r.mu) == as_shown(best) and r.wins and not r.is_provisional),
        key=lambda row: row.player.name_key,
    )
    others = ladder.standings.exclude(pk=first.pk).order_by("-mu").values_list("mu", "sigma")
    # The runner-up nearly always settles it, so the others are seldom read.
    is_clear = all(
        is_clearly_above(Rating(first.mu, first.sigma), Rating(*other))
        for some in (others[:1], others[1:])
        for other in some
    )
    above = (row for row in near if row.rating > first.rating and not row.player.is_closed)
    return Title(season, [row.player for row in (first, *tied)], is_clear, next(above, None))
