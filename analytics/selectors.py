"""Reading the figures. Callers first get the club as their reader may see it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any, Self

from django.db.models import Q, QuerySet, Subquery
from django.utils import timezone

from analytics.facts import facts_for
from analytics.figures import Figure, Totals
from analytics.models import Analysis, Ladder, RatingPoint, Standing, Tally
from analytics.ratings import START, Rating, has_clear_leader, is_clearly_above
from analytics.review.skill import Skill, skill_from
from games.clubs.selectors import get_person, get_season
from games.errors import Code, Malformed, Refusal
from games.matches.selectors.match_lists import results_in
from games.models import Club, Match, Player, Season, Status
from games.rules.position import places
from games.rules.registry import get_game

HISTORY_POINTS = 2000
PLAYER_HISTORY_POINTS = 300
FORM_MATCHES = 10


@dataclass(frozen=True)
class Scope:
    """The matches that a figure is about."""

    club: Club
    game: str
    season: Season | None = None
    player: Player | None = None
    table_size: int | None = None

    @classmethod
    def from_query(cls, club: Club, query: Mapping[str, Any], game: str | None = None) -> Self:
        rules = get_game(query.get("game") or game)
        size = query.get("players")
        if size not in (None, "") and str(size) not in map(str, rules.seats):
            raise Malformed(f"{rules.title} takes {rules.seats_in_words}.")
        return cls(
            club,
            rules.key,
            get_season(club, query["season"]) if query.get("season") else None,
            get_person(club, query["player"]) if query.get("player") else None,
            int(size) if size else None,
        )

    @property
    def ladder(self) -> QuerySet[Ladder]:
        return Ladder.objects.filter(club=self.club, game=self.game, season=self.season)

    @property
    def on_ladder(self) -> Q:
        """For a table with a ladder. One id, found first, lets the database use its indexes."""
        return Q(ladder=Subquery(self.ladder.values("pk")))


@dataclass(frozen=True)
class Entry:
    """One line of a leaderboard."""

    rank: int
    standing: Standing
    is_clear_of_next: bool


@dataclass(frozen=True)
class Leaderboard:
    entries: list[Entry]
    clear_leader: Player | None
    is_updating: bool
    """Some results are not in it yet. After a repair, that is all which followed it."""

    @classmethod
    def of(cls, standings: list[Standing], *, is_updating: bool = False) -> Self:
        rows = sorted(standings, key=lambda row: (-row.rating, row.player.name_key))
        ratings = [Rating(row.mu, row.sigma) for row in rows]
        clear = [*map(is_clearly_above, ratings, ratings[1:]), False]
        entries = list(map(Entry, places([-row.rating for row in rows]), rows, clear))
        has_leader = bool(rows) and has_clear_leader(ratings, rows[0].played)
        return cls(entries, rows[0].player if has_leader and not is_updating else None, is_updating)


@dataclass(frozen=True)
class Title:
    """A finished season's champions: of two or more established players, the best with a win."""

    season: Season
    champions: list[Player]
    is_clear: bool


@dataclass(frozen=True)
class HeadToHead:
    opponent: Player
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Career:
    player: Player
    entry: Entry | None
    history: list[RatingPoint]
    head_to_head: list[HeadToHead]
    skill: Skill | None
    club_skill: Skill | None

    @property
    def form(self) -> list[RatingPoint]:
        return self.history[-FORM_MATCHES:]


@dataclass(frozen=True)
class RatingChange:
    before: int
    after: int

    @property
    def gain(self) -> int:
        return self.after - self.before


def leaderboard(scope: Scope) -> Leaderboard:
    standings = list(Standing.objects.filter(scope.on_ladder).select_related("player"))
    return Leaderboard.of(standings, is_updating=scope.ladder.exclude(unrated_from=None).exists())


def titles(club: Club, game: str) -> list[Title]:
    """A season has none while its ratings are being redone."""
    standings = Standing.objects.filter(
        ladder__club=club, ladder__game=game, ladder__unrated_from=None
    ).exclude(ladder__season=None)
    ordered = standings.select_related("player", "ladder__season__club").order_by(
        "-ladder__season__first_day"
    )
    found = []
    for season, rows in groupby(ordered, lambda row: row.ladder.season):
        if season and season.ends_at <= timezone.now():
            board = Leaderboard.of(list(rows))
            champions = _champions(board)
            found.append(Title(season, champions, board.clear_leader in champions))
    return found


def _champions(board: Leaderboard) -> list[Player]:
    established = [entry for entry in board.entries if not entry.standing.is_provisional]
    winners = [entry for entry in established if entry.standing.wins and len(established) > 1]
    return [entry.standing.player for entry in winners if entry.rank == winners[0].rank]


def rating_histories(scope: Scope) -> dict[int, list[tuple[datetime, float]]]:
    """By player id, the ladder's most recent rating points, oldest first."""
    recent = RatingPoint.objects.filter(scope.on_ladder).order_by("-at", "-id")[:HISTORY_POINTS]
    histories = defaultdict(list)
    for player, at, mu in reversed(list(recent.values_list("player_id", "at", "mu"))):
        histories[player].append((at, round(mu, 1)))
    return dict(histories)


def career(scope: Scope, player: Player) -> Career:
    entries = (entry for entry in leaderboard(scope).entries if entry.standing.player == player)
    points = RatingPoint.objects.filter(scope.on_ladder, player=player).order_by("-id")
    meetings: dict[int, Counter[str]] = defaultdict(Counter)
    own: Counter[str] = Counter()
    everyone: Counter[str] = Counter()
    for tally in Tally.objects.filter(scope.on_ladder, Q(player=player) | Q(player=None)):
        (own if tally.player_id else everyone).update(tally.counts)
    for key, count in own.items():
        if key.startswith("met:"):
            _, opponent, outcome = key.split(":")
            meetings[int(opponent)][outcome] = count
    opponents = sorted(
        Player.objects.filter(pk__in=meetings), key=lambda p: (-meetings[p.pk].total(), p.name_key)
    )
    return Career(
        player,
        next(entries, None),
        list(points[:PLAYER_HISTORY_POINTS])[::-1],
        [
            HeadToHead(p, *(meetings[p.pk][way] for way in ("ahead", "level", "behind")))
            for p in opponents
        ],
        skill_from(own),
        skill_from(everyone),
    )


def matches_behind(scope: Scope, player: Player, points: list[RatingPoint]) -> QuerySet[Match]:
    """Found by their times, so that none of the player's other matches is read."""
    at_those_times = Q(ended_at__in=[point.at for point in points])
    return results_in(scope.club, player).filter(at_those_times, game=scope.game)[: len(points)]


def matches_counted(club: Club, season: Season | None = None) -> dict[str, int]:
    return dict(Ladder.objects.filter(club=club, season=season).values_list("game", "matches"))


def figures(scope: Scope) -> list[Figure]:
    tallies = Tally.objects.filter(scope.on_ladder, player=scope.player)
    if scope.table_size:
        tallies = tallies.filter(table_size=scope.table_size)
    totals = Totals({tally.table_size: Counter(tally.counts) for tally in tallies})
    return facts_for(scope.game).figures(totals)


def get_figure(scope: Scope, key: str) -> Figure:
    for figure in figures(scope):
        if figure.key == key:
            return figure
    raise Refusal(Code.NOT_FOUND, "This game has no such figure.")


def rating_changes(match: Match) -> dict[int, RatingChange] | None:
    """Maps each player's id to what the match did to their all-time rating.

    It is empty if the match does not count, and None while the ratings are being worked out.
    """
    if not (match.club_id and match.status == Status.FINISHED and match.counts):
        return {}
    if match.analysis_version == Match.NOT_ANALYSED:
        return None
    analysis = Analysis.objects.filter(match=match).select_related("ladder").first()
    if analysis is None:
        return {}
    ladder, at = analysis.ladder, analysis.finished_at
    if ladder.unrated_from and ladder.unrated_from <= at:
        return None
    # A point does not name its match, so those that ended at one moment are told apart by order.
    just_before = ladder.analyses.filter(finished_at=at, tiebreak__lt=analysis.tiebreak)
    earlier = Counter(
        p for players in just_before.values_list("players", flat=True) for p in players
    )
    at_that_moment = list(ladder.points.filter(at=at).order_by("id"))
    changes = {}
    for player in analysis.players:
        point = [each for each in at_that_moment if each.player_id == player][earlier[player]]
        before = ladder.points.filter(player=player, id__lt=point.id).order_by("id").last()
        changes[player] = RatingChange(round(before.mu if before else START), round(point.mu))
    return changes
