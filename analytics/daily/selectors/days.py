"""A day's deal, as one reader stands to it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import floatformat

from analytics.models import Review
from games.daily.selectors import Line, boards_of, deal_on, own_matches, streaks_of, todays_deals
from games.models import Club, DailyDeal, Match, Player, Reader
from games.rules.words import counted

SQUARES = 10


@dataclass(frozen=True)
class Day:
    deal: DailyDeal
    reader: Reader
    board: list[Line]
    matches: list[Match]
    """The reader's own, oldest first."""
    streak: int

    @property
    def line(self) -> Line | None:
        return next((each for each in self.board if each.player == self.reader), None)

    @property
    def running(self) -> Match | None:
        return next((each for each in self.matches if not each.is_over), None)

    @property
    def finished(self) -> Match | None:
        """The latest, which may be practice."""
        return next((each for each in self.matches[::-1] if each.is_over), None)

    @property
    def place(self) -> str:
        """The reader's, as in "joint 1st of 5"."""
        assert self.line is not None
        is_shared = [each.rank for each in self.board].count(self.line.rank) > 1
        return f"{'joint ' * is_shared}{ordinal(self.line.rank)} of {len(self.board)}"

    @property
    def score(self) -> int | None:
        """In their latest finished match."""
        return self.finished.seat_list[DailyDeal.SEAT].score if self.finished else None

    @property
    def is_revealed(self) -> bool:
        """Whether the reader can open the others' matches."""
        return self.deal.is_closed or self.finished is not None

    @cached_property
    def accuracies(self) -> dict[int, float | None]:
        """By match, of those on the board that have been reviewed."""
        reviews = Review.objects.filter(match__in=[line.match for line in self.board])
        own = f"findings__stories__{DailyDeal.SEAT}__accuracy"
        return dict(reviews.filter(findings__isnull=False).values_list("match", own))

    def lines_to_share(self, url: str) -> str | None:
        """They say no more than the board does: not a card, and not which trick went wrong."""
        if (line := self.line) is None:
            return None
        streak = f", {line.streak} days in a row" * (line.streak > 1)
        lines = [f"{self.deal.club}’s {self.deal}", f"{counted(line.points, 'point')}{streak}"]
        if (accuracy := self.accuracies.get(line.match.pk)) is not None:
            filled, shown = round(accuracy * SQUARES / 100), floatformat(accuracy, 0)
            lines.append(f"{'■' * filled}{'□' * (SQUARES - filled)} accuracy {shown}")
        return "\n".join([*lines, url])


def day_in(club: Club, reader: Reader, day: date | None) -> Day:
    return _days(reader, [deal_on(club, day)])[0]


def today_in(clubs: Sequence[Club], player: Player) -> list[Day]:
    return _days(player, todays_deals(clubs))


def _days(reader: Reader, deals: Sequence[DailyDeal]) -> list[Day]:
    boards, matches, streaks = boards_of(deals), defaultdict(list), [0] * len(deals)
    if isinstance(reader, Player):
        streaks = streaks_of(reader, deals)
        for match in own_matches(reader, deals):
            matches[match.daily_id].append(match)
    return [
        Day(deal, reader, boards[deal.pk], matches[deal.pk], streak)
        for deal, streak in zip(deals, streaks, strict=True)
    ]
