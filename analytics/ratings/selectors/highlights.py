"""Who is in form at a game, and the club's records in it. An index finds each."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.template.defaultfilters import pluralize

from analytics.models import STREAKS, RatingPoint
from analytics.ratings.selectors.changes import points_on
from analytics.scopes.selectors import Scope
from analytics.shared.registry import analytics_of
from games.models import Match, Player

RECENT_POINTS = 200
RECENT = timedelta(days=60)
FORM_RESULTS, GOOD_RUN = 5, 3
MOST_IN_FORM = 3


@dataclass(frozen=True)
class Form:
    player: Player
    points: list[RatingPoint]
    """Their latest results, oldest first."""

    @property
    def played(self) -> int:
        return len(self.points)

    @property
    def wins(self) -> int:
        return sum(point.place == 1 for point in self.points)

    @property
    def surplus(self) -> float:
        """Their wins beyond a fair share."""
        return self.wins - sum(1 / point.table_size for point in self.points)

    @property
    def is_good(self) -> bool:
        has_a_win_to_spare = self.played >= GOOD_RUN and round(self.surplus, 6) >= 1
        return has_a_win_to_spare or self.points[-1].streak >= GOOD_RUN


@dataclass(frozen=True)
class ClubRecord:
    kind: str
    size: int
    unit: str
    player: Player
    match: Match

    @property
    def title(self) -> str:
        return self.kind.replace("_", " ").capitalize()

    @property
    def wording(self) -> tuple[str, str]:
        """What the player did, and by how much."""
        amount = f"{self.size} {self.unit}{pluralize(self.size)}"
        return {
            "longest_streak": ("won", f"{self.size} in a row"),
            "biggest_comeback": ("won from", f"{amount} behind"),
            "closest_finish": ("won by", amount),
        }[self.kind]


def in_form(scope: Scope) -> list[Form]:
    """Goes by the weeks up to the club's latest result, whenever that was."""
    points = points_on(scope).select_related("player")
    latest = list(points.order_by("-at", "-id")[:RECENT_POINTS])
    by_player = defaultdict(list)
    for point in latest:
        if latest[0].at - point.at <= RECENT and not point.player.is_closed:
            by_player[point.player].append(point)
    forms = [Form(player, own[:FORM_RESULTS][::-1]) for player, own in by_player.items()]
    return sorted((f for f in forms if f.is_good), key=lambda form: -form.surplus)[:MOST_IN_FORM]


def club_records(scope: Scope) -> list[ClubRecord]:
    """The latest match to equal a record holds it."""
    streaks = RatingPoint.objects.filter(scope.on_ladder, STREAKS).order_by("-streak", "-id")
    analyses = scope.analyses
    comebacks = analyses.filter(comeback__gt=0).order_by("-comeback", "-finished_at")
    finishes = analyses.filter(margin__gt=0).order_by("margin", "-finished_at")
    unit = analytics_of(scope.game).score_unit
    records = []
    if point := streaks.select_related("match__club", "player").first():
        records.append(ClubRecord("longest_streak", point.streak, "win", point.player, point.match))
    for kind, size, ordered in (
        ("biggest_comeback", "comeback", comebacks),
        ("closest_finish", "margin", finishes),
    ):
        if best := ordered.select_related("match__club").first():
            winner = Player.objects.get(pk=best.players[best.ranks.index(1)])
            records.append(ClubRecord(kind, getattr(best, size), unit, winner, best.match))
    return records
