"""Leaderboards, the champions of past seasons, and what a match did to its players' ratings."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from django.db.models import Q
from django.utils import timezone

from analytics.facts import VERSION
from analytics.models import Ladder, RatingPoint, Standing
from analytics.ratings import Rating, has_clear_leader, is_clearly_above
from analytics.selectors.scopes import Scope
from games.models import Club, Match, Player, Season, Status
from games.rules.position import places

RatingChanges = dict[int, RatingPoint]
"""By player's id."""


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


def rating_changes_in(
    club: Club | None, matches: Iterable[Match]
) -> dict[int, RatingChanges | None]:
    """Maps the id of each match that counts to what it did to the ratings of all time.

    That is None while they are being worked out.
    """
    counted = [match for match in matches if match.status == Status.FINISHED and match.counts]
    if club is None or not counted:
        return {}
    ladders = list(Ladder.objects.filter(club=club, season=None))
    unrated_from = {ladder.game: ladder.unrated_from for ladder in ladders}

    def is_rated(match: Match) -> bool:
        due, at = unrated_from.get(match.game), match.finished_at
        return match.analysis_version >= VERSION and not (due and at and due <= at)

    found: dict[int, RatingChanges] = {match.pk: {} for match in counted if is_rated(match)}
    # By their times, which an index holds.
    at_those_times = Q(ladder__in=ladders, at__in=[match.finished_at for match in counted])
    for point in RatingPoint.objects.filter(at_those_times):
        if point.match_id in found:
            found[point.match_id][point.player_id] = point
    return {match.pk: found.get(match.pk) for match in counted}
