"""One player's record in a game, and what a rival would want to know of them."""

from collections import Counter
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet

from analytics.figures.selectors.totals import Backlog, backlog, totals
from analytics.models import RatingPoint, Standing
from analytics.ratings.selectors.changes import rating_history
from analytics.ratings.selectors.leaderboards import Entry, Leaderboard
from analytics.reviews.selectors import practice_counts
from analytics.reviews.skill import Luck, Skill, luck_from, skill_from
from analytics.scopes.selectors import Scope
from analytics.shared.figure import Figure
from analytics.shared.gaps import rate_gap, stands_out
from analytics.shared.registry import analytics_of
from analytics.shared.totals import summed
from games.matches.selectors.match_lists import results_in
from games.models import Match, Player

FORM_MATCHES = 10


@dataclass(frozen=True)
class HeadToHead:
    opponent: Player
    ahead: int
    level: int
    behind: int

    @property
    def meetings(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Career:
    player: Player
    entry: Entry | None
    history: list[RatingPoint]
    by_season: list[Standing]
    head_to_head: list[HeadToHead]
    habits: list[Figure]
    luck: Luck | None
    skill: Skill | None
    practice_matches: int
    club_skill: Skill | None
    has_moves: bool
    backlog: Backlog

    @property
    def form(self) -> list[RatingPoint]:
        return self.history[-FORM_MATCHES:]

    @property
    def nemesis(self) -> HeadToHead | None:
        return next((each for each in self._one_sided() if each.behind > each.ahead), None)

    @property
    def favourite_victim(self) -> HeadToHead | None:
        return next((each for each in self._one_sided() if each.ahead > each.behind), None)

    @property
    def stands_out(self) -> bool:
        """Whether their rivals or their luck are worth a line."""
        return bool(self.nemesis or self.favourite_victim or (self.luck and self.luck.is_unusual))

    def _one_sided(self) -> list[HeadToHead]:
        """The rivalries that chance cannot explain, the clearest first."""
        clarity = {}
        for record in self.head_to_head:
            gap = rate_gap(record.ahead, record.ahead + record.behind, 0.5)
            if gap and stands_out(gap, len(self.head_to_head)):
                clarity[record] = abs(gap.z)
        return sorted(clarity, key=clarity.__getitem__, reverse=True)


def career_of(scope: Scope, player: Player) -> Career:
    own, club = (totals(Scope(scope.club, scope.game, scope.season, p)) for p in (player, None))
    practice, habits = practice_counts(scope, player), analytics_of(scope.game).habits
    return Career(
        player=player,
        entry=Leaderboard(scope).entry_of(player),
        history=rating_history(scope, player),
        by_season=list(
            Standing.objects.filter(ladder__in=scope.season_ladders, player=player)
            .select_related("ladder__season")
            .order_by("ladder__season__first_day")
        ),
        head_to_head=_head_to_head(own.counts),
        habits=[
            replace(theirs, who=str(player)).against(everyones, "The club")
            for theirs, everyones in zip(habits(own), habits(club), strict=True)
        ],
        luck=luck_from(own, club),
        skill=skill_from(summed([own.counts, practice])),
        practice_matches=practised.matches if (practised := skill_from(practice)) else 0,
        club_skill=skill_from(club.counts),
        has_moves=any(not key.startswith("met:") for key in own.counts),
        backlog=backlog(replace(scope, player=player), own),
    )


def _head_to_head(counts: Counter[str]) -> list[HeadToHead]:
    met = {int(key.split(":")[1]) for key in counts if key.startswith("met:")}
    records = [
        HeadToHead(p, *(counts[f"met:{p.pk}:{way}"] for way in ("ahead", "level", "behind")))
        for p in Player.objects.filter(pk__in=met)
    ]
    return sorted(records, key=lambda each: (-each.meetings, each.opponent.name_key))


def matches_behind(scope: Scope, player: Player, points: list[RatingPoint]) -> QuerySet[Match]:
    """Found by their times, so that none of the player's other matches is read."""
    at_those_times = Q(ended_at__in=[point.at for point in points])
    return results_in(scope.club, player).filter(at_those_times, game=scope.game)[: len(points)]
