"""Reading the figures. Callers first get the club as their reader may see it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from analytics.facts import facts_for
from analytics.figures import Z_95, Figure, Totals
from analytics.models import Ladder, RatingPoint, Standing, Tally
from games.models import Club, Player
from games.rules.position import places

HISTORY_POINTS = 2000


@dataclass(frozen=True)
class Entry:
    """One line of a leaderboard."""

    rank: int
    player: Player
    rating: float
    margin: float
    played: int
    wins: int

    @property
    def interval(self) -> list[float]:
        return [round(self.rating - self.margin, 1), round(self.rating + self.margin, 1)]


def leaderboard(club: Club, game: str) -> list[Entry]:
    standings = Standing.objects.filter(ladder__club=club, ladder__game=game)
    rows = sorted(standings.select_related("player"), key=lambda s: (-s.mu, s.player.name_key))
    ranks = places([-round(row.mu, 1) for row in rows])
    return [
        Entry(rank, row.player, round(row.mu, 1), Z_95 * row.sigma, row.played, row.wins)
        for rank, row in zip(ranks, rows, strict=True)
    ]


def rating_histories(club: Club, game: str) -> dict[int, list[tuple[datetime, float]]]:
    """By player id, the ladder's most recent rating points, oldest first."""
    ladder = Ladder.objects.filter(club=club, game=game).first()
    recent = RatingPoint.objects.filter(ladder=ladder).order_by("-at", "-id")[:HISTORY_POINTS]
    histories = defaultdict(list)
    for player, at, mu in reversed(list(recent.values_list("player_id", "at", "mu"))):
        histories[player].append((at, round(mu, 1)))
    return dict(histories)


def matches_counted(club: Club) -> dict[str, int]:
    return dict(Ladder.objects.filter(club=club).values_list("game", "matches"))


def figures(club: Club, game: str) -> list[Figure]:
    tallies = Tally.objects.filter(ladder__club=club, ladder__game=game)
    totals = Totals({tally.table_size: Counter(tally.counts) for tally in tallies})
    return facts_for(game).figures(totals)
