"""Who is in form at a game, and the club's records in it. An index finds each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from analytics.facts import facts_for
from analytics.models import STREAKS, Analysis, RatingPoint
from analytics.selectors.scopes import Scope
from games.models import Match, Player

RECENT_POINTS = 200
FORM_MATCHES = range(3, 6)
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


@dataclass(frozen=True)
class ClubRecord:
    kind: str
    size: int
    unit: str
    players: list[Player]
    match: Match


def in_form(scope: Scope) -> list[Form]:
    """Of those who have played lately, the ones with a whole win more than their share."""
    recent = RatingPoint.objects.filter(scope.on_ladder).order_by("-at", "-id")[:RECENT_POINTS]
    by_player = defaultdict(list)
    for point in recent.select_related("player"):
        by_player[point.player].append(point)
    forms = [Form(player, own[: FORM_MATCHES[-1]][::-1]) for player, own in by_player.items()]
    good = [form for form in forms if form.played in FORM_MATCHES and round(form.surplus, 6) >= 1]
    return sorted(good, key=lambda form: -form.surplus)[:MOST_IN_FORM]


def club_records(scope: Scope) -> list[ClubRecord]:
    """Those of all time. The latest match to equal a record holds it."""
    analyses = Analysis.objects.filter(scope.on_ladder).defer("counts")
    streak = RatingPoint.objects.filter(scope.on_ladder, STREAKS).order_by("streak", "id").last()
    comeback = analyses.filter(comeback__gt=0).order_by("comeback", "finished_at").last()
    closest = analyses.filter(margin__gte=0).order_by("margin", "-finished_at").first()
    held = [each.match_id for each in (streak, comeback, closest) if each]
    matches = Match.objects.select_related("club").prefetch_related("seats__player").in_bulk(held)
    unit = facts_for(scope.game).score_unit

    def winners(match: Match) -> list[Player]:
        return [seat.player for seat in match.seat_list if seat.player and seat.rank == 1]

    def records() -> Iterator[ClubRecord]:
        if streak and (match := matches.get(streak.match_id)):
            holder = [each for each in winners(match) if each.pk == streak.player_id]
            yield ClubRecord("longest_streak", streak.streak, "win", holder, match)
        if comeback and (match := matches.get(comeback.match_id)):
            yield ClubRecord(
                "biggest_comeback", comeback.comeback or 0, unit, winners(match), match
            )
        if closest and (match := matches.get(closest.match_id)):
            yield ClubRecord("closest_finish", closest.margin or 0, unit, winners(match), match)

    return list(records())
