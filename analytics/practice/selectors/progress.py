"""How a player has come on at one game, wherever they played it."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from analytics.models import Review
from analytics.reviews.selectors import recent_seats
from analytics.reviews.skill import skill_from
from analytics.shared.totals import summed
from games.clubs.selectors import home_calendar
from games.matches.selectors.bots import BotRecord, bot_records
from games.matches.selectors.lookups import has_a_bot, readable_by
from games.models import Match, Player

WINDOW = 10


class Point(NamedTuple):
    match: Match
    day: date | None
    has_bots: bool
    accuracy: float | None
    trend: float | None
    """Over the choices of this match and of the few before it."""


class Progress(NamedTuple):
    points: list[Point]
    """Oldest first."""
    bots: BotRecord

    @property
    def accuracy(self) -> float | None:
        return self.points[-1].trend if self.points else None

    @property
    def window(self) -> int:
        return min(len(self.points), WINDOW)


def progress_of(player: Player, game: str) -> Progress:
    """From their latest matches in which they had a choice, those against bots included."""
    numbers = dict(recent_seats(player).values_list("match", "number"))
    reviews = Review.objects.filter(match__in=numbers).values_list("match", "skill")
    skills = {pk: skill[numbers[pk]] for pk, skill in reviews if skill and skill[numbers[pk]]}
    matches = Match.objects.filter(readable_by(player.pk), pk__in=skills, game=game)
    counted = matches.filter(void_reason="").select_related("club").defer("snapshot")
    calendar, points = home_calendar(player), []
    counts: list[Counter[str]] = []
    for match in counted.annotate(has_bots=has_a_bot()).order_by("finished_at", "pk"):
        counts.append(skills[match.pk])
        alone, lately = (_accuracy(counts[-size:]) for size in (1, WINDOW))
        points.append(Point(match, match.day_by(calendar), match.has_bots, alone, lately))
    return Progress(points, bot_records(player)[game])


def _accuracy(counts: list[Counter[str]]) -> float | None:
    return skill.accuracy if (skill := skill_from(summed(counts))) else None
