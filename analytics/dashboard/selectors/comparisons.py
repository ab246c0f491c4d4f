"""Two players side by side."""

from dataclasses import dataclass
from functools import cached_property

from analytics.dashboard.selectors.careers import Career, HeadToHead, career_of
from analytics.figures.selectors.totals import Backlog
from analytics.ratings.rater import Rating, is_clearly_above
from analytics.scopes.selectors import Scope
from analytics.shared.differences import Difference, beyond_noise, differences
from games.errors import Malformed
from games.models import Player


@dataclass(frozen=True)
class Comparison:
    first: Career
    second: Career

    @property
    def both(self) -> tuple[Career, Career]:
        return self.first, self.second

    @property
    def head_to_head(self) -> HeadToHead:
        """The first's record against the second."""
        met = (each for each in self.first.head_to_head if each.opponent == self.second.player)
        return next(met, HeadToHead(self.second.player, 0, 0, 0))

    @property
    def backlog(self) -> Backlog:
        return max(each.backlog for each in self.both)

    @cached_property
    def habits(self) -> list[Difference]:
        return differences(self.first.habits, self.second.habits)

    @property
    def clear_habits(self) -> list[Difference]:
        return [] if self.backlog.is_recounting else beyond_noise(self.habits, len(self.habits))

    @property
    def better_rated(self) -> Career | None:
        """Each of these is None unless the gap is more than noise."""
        return next((a for a, b in (self.both, self.both[::-1]) if _is_rated_above(a, b)), None)

    @property
    def more_accurate(self) -> Career | None:
        return next((a for a, b in (self.both, self.both[::-1]) if _chooses_better(a, b)), None)

    @property
    def better(self) -> Player | None:
        """By results, unless the choices tell against them."""
        rated = self.better_rated
        return rated.player if rated and self.more_accurate in (None, rated) else None

    @property
    def verdict(self) -> str:
        if absent := [each.player for each in self.both if not each.history]:
            return f"There is nothing to compare yet: {absent[0]} has no rated match here."
        rated, accurate = self.better_rated, self.more_accurate
        gap = abs(round(self.first.history[-1].mu) - round(self.second.history[-1].mu))
        if rated and self.better:
            also = ", and chooses better too" if accurate else ""
            return (
                f"{rated.player} is the better player: rated {gap} higher, which is more than luck "
                f"explains{also}."
            )
        if rated and accurate:
            return f"{rated.player} has the better results, but {accurate.player} chooses better."
        if accurate:
            return f"{accurate.player} chooses better, but their results are too close to call."
        if any(each.history[-1].is_provisional for each in self.both):
            return "It is too close to call: they have played too few matches to tell."
        return f"It is too close to call: their ratings are {gap} apart, which luck could explain."


def _is_rated_above(one: Career, other: Career) -> bool:
    latest = [each.history[-1] for each in (one, other) if each.history]
    ratings = [Rating(point.mu, point.sigma) for point in latest if not point.is_provisional]
    return len(ratings) == 2 and is_clearly_above(*ratings)


def _chooses_better(one: Career, other: Career) -> bool:
    spans = [s.accuracy_interval for s in (one.skill, other.skill) if s and not s.is_rough]
    return len(spans) == 2 and bool(spans[0] and spans[1] and spans[0][0] > spans[1][1])


def compare(scope: Scope, first: Player, second: Player) -> Comparison:
    if first == second:
        raise Malformed("Choose two different players.")
    return Comparison(career_of(scope, first), career_of(scope, second))
