"""A season's report."""

from dataclasses import dataclass, replace
from math import hypot
from typing import NamedTuple

from analytics.figures.selectors.cases import cell_url
from analytics.figures.selectors.totals import totals_by_player
from analytics.models import Standing
from analytics.ratings.selectors.highlights import ClubRecord, club_records
from analytics.ratings.selectors.leaderboards import Leaderboard
from analytics.ratings.selectors.movements import seasons_before
from analytics.ratings.selectors.titles import Title, title_among, titles
from analytics.scopes.selectors import Scope, matches_counted
from analytics.shared.differences import Difference, beyond_noise, differences
from analytics.shared.gaps import Gap, stands_out
from analytics.shared.registry import analytics_of
from games.errors import Code, Refusal
from games.models import Player, Season
from games.rules.words import listed

SEASONS_SHOWN = 3
MOST_PLAYERS = 100
MOST_CHANGES = 8


class Progress(NamedTuple):
    player: Player
    standings: list[Standing | None]
    """In each of the report's seasons, oldest first."""

    @property
    def gain(self) -> Gap | None:
        """In rating, if they were established both in this season and in the last."""
        before, now = [None, *self.standings][-2:]
        if not before or not now or before.is_provisional or now.is_provisional:
            return None
        return Gap(now.mu, before.mu, (now.mu - before.mu) / hypot(now.sigma, before.sigma))


class Improvement(NamedTuple):
    player: Player
    points: int
    is_clear: bool
    text: str


class HabitChange(NamedTuple):
    player: Player | None
    """Or the whole club."""
    figure: str
    row: str
    text: str
    cases_url: str


@dataclass(frozen=True)
class SeasonReport:
    season: Season
    seasons: list[Season]
    """It, after the last few in which the game was played."""
    matches: int
    board: Leaderboard
    title: Title | None
    progress: list[Progress]
    records: list[ClubRecord]
    habit_changes: list[HabitChange]

    @property
    def previous(self) -> Season | None:
        return self.seasons[-2] if self.seasons[1:] else None

    @property
    def is_over(self) -> bool:
        return self.season.last_day < self.season.club.today()

    @property
    def most_improved(self) -> Improvement | None:
        if not (gains := [(gain, each) for each in self.progress if (gain := each.gain)]):
            return None
        gain, best = max(gains, key=lambda pair: pair[0].seen - pair[0].expected)
        if (points := round(gain.seen) - round(gain.expected)) <= 0:
            return None
        # The best of many gains is large by chance alone.
        is_clear = stands_out(gain, len(gains))
        rates = listed(
            f"{row.win_rate:.0%} in {season}"
            for season, row in zip(self.seasons, best.standings, strict=True)
            if row
        )
        text = (
            f"{best.player} improved most: their rating is {points} higher than in "
            f"{self.previous}. Of their matches they won {rates}. "
            + ("That is more than luck explains." if is_clear else "That may still be luck.")
        )
        return Improvement(best.player, points, is_clear, text)


def latest_season(scope: Scope) -> Season:
    """The latest that has begun, or else the first to come."""
    seasons = scope.club.seasons.all()
    if not (season := seasons.filter(first_day__lte=scope.club.today()).first() or seasons.last()):
        raise Refusal(Code.NOT_FOUND, "The club has no seasons yet. An organiser can add one.")
    return season


def season_report(scope: Scope) -> SeasonReport:
    season = scope.season or latest_season(scope)
    scope = Scope(scope.club, scope.game, season)
    seasons, board = [season, *seasons_before(scope)][:SEASONS_SHOWN][::-1], Leaderboard(scope)
    players = [entry.standing.player for entry in board.entries(board.player_ids[:MOST_PLAYERS])]
    return SeasonReport(
        season=season,
        seasons=seasons,
        matches=matches_counted(scope.club, season).get(scope.game, 0),
        board=board,
        title=title_among(titles(scope), season),
        progress=_progress(scope, seasons, players),
        records=club_records(scope),
        habit_changes=_habit_changes(scope, seasons[-2], players) if seasons[1:] else [],
    )


def _progress(scope: Scope, seasons: list[Season], players: list[Player]) -> list[Progress]:
    ladders = scope.season_ladders.filter(season__in=seasons)
    found = Standing.objects.filter(ladder__in=ladders, player__in=players).select_related("ladder")
    rows = {(row.player_id, row.ladder.season_id): row for row in found}
    return [Progress(each, [rows.get((each.pk, s.pk)) for s in seasons]) for each in players]


def _habit_changes(scope: Scope, previous: Season, players: list[Player]) -> list[HabitChange]:
    if scope.is_being_recounted:
        return []
    habits = analytics_of(scope.game).habits
    now, before = (totals_by_player(s, players) for s in (scope, replace(scope, season=previous)))
    by_player = {p: differences(habits(now[p]), habits(before[p])) for p in (None, *players)}
    looked_at = sum(map(len, by_player.values()))
    clear = [(p, each) for p, own in by_player.items() for each in beyond_noise(own, looked_at)]
    clear.sort(key=lambda pair: -abs(pair[1].gap.z))
    return [_worded(replace(scope, player=p), each) for p, each in clear[:MOST_CHANGES]]


def _worded(scope: Scope, change: Difference) -> HabitChange:
    (figure, row, gap), (new, old) = change, change.both
    way = "rose" if gap.z > 0 else "fell"
    text = f"{scope.player or 'The club'}’s {change.subject} {way} from {old} to {new}."
    url = cell_url(scope, figure, row)
    return HabitChange(scope.player, figure.key, figure.row_name(row), text, url)
