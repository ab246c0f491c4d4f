"""Finds shares, and all that one shows."""

from typing import NamedTuple

from analytics.ratings.rater import ESTABLISHED_AFTER
from analytics.ratings.selectors.leaderboards import Entry, Leaderboard
from analytics.scopes.selectors import Scope, matches_counted
from games.errors import Code, Refusal
from games.models import Club, Share
from games.rules.registry import get_game
from games.rules.words import counted


class Row(NamedTuple):
    rank: int
    player: str
    rating: int
    provisional: bool
    played: int


class Board(NamedTuple):
    """It holds plain values, so that nothing which draws it can reach further into the club."""

    club: str
    game: str
    season: str | None
    matches: int
    players: int
    rows: list[Row]
    updating: bool

    @property
    def title(self) -> str:
        return f"{get_game(self.game).title}, {self.season or 'all time'}"

    @property
    def counted(self) -> str:
        if not self.rows:
            return ""
        top = f"The top {len(self.rows)} of " * (len(self.rows) < self.players)
        results = f"{counted(self.matches, 'result')} counted{', updating' * self.updating}"
        return f"{top}{counted(self.players, 'player')}. {results}."

    @property
    def caveat(self) -> str:
        is_needed = any(row.provisional for row in self.rows)
        return f"* Provisional: fewer than {ESTABLISHED_AFTER} played." * is_needed


def get_share(public_id: str, club: Club | None = None) -> Share:
    shares = club.shares if club else Share.objects
    if (share := shares.select_related("club").filter(public_id=public_id).first()) is None:
        raise Refusal(Code.NOT_FOUND, "This leaderboard is not shared any more.")
    return share


def board_of(share: Share, most: int | None = None) -> Board:
    club, season = share.club, None
    if share.span == Share.Span.LATEST_SEASON:
        season = club.seasons.filter(first_day__lte=club.today()).first()
    leaderboard = Leaderboard(Scope(club, share.game, season))
    entries = leaderboard.entries(leaderboard.player_ids[:most] if most else None)
    return Board(
        club=club.name,
        game=share.game,
        season=season.name if season else None,
        matches=matches_counted(club, season).get(share.game, 0),
        players=len(leaderboard.player_ids),
        rows=list(map(_row, entries)),
        updating=leaderboard.is_updating,
    )


def _row(entry: Entry) -> Row:
    own = entry.standing
    return Row(entry.rank, own.player.username, round(own.mu), own.is_provisional, own.played)
