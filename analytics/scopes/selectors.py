"""Which of a club's matches a figure is about."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db.models import F, Q, QuerySet, Subquery
from django.utils.text import slugify

from analytics.models import Analysis, Ladder, Tally
from analytics.shared.registry import VERSION
from games.clubs.selectors import get_person, get_season
from games.errors import Malformed
from games.models import Club, Match, Player, Season, Status
from games.rules.protocol import Game
from games.rules.registry import get_game


@dataclass(frozen=True)
class Scope:
    club: Club
    game: str
    season: Season | None = None
    player: Player | None = None
    table_size: int | None = None
    among: frozenset[int] | None = None
    """The ids of the players whose seats alone count."""
    among_in_words: str = ""

    @classmethod
    def from_query(cls, club: Club, query: Mapping[str, Any], game: str | None = None) -> Self:
        rules = get_game(query.get("game") or game)
        return cls(
            club,
            rules.key,
            get_season(club, query["season"]) if query.get("season") else None,
            get_person(club, query["player"]) if query.get("player") else None,
            table_size_in(rules, query.get("players")),
        )

    @property
    def ladder(self) -> QuerySet[Ladder]:
        return Ladder.objects.filter(club=self.club, game=self.game, season=self.season)

    @property
    def season_ladders(self) -> QuerySet[Ladder]:
        """Of each season in which its game was played."""
        ladders = Ladder.objects.filter(club=self.club, game=self.game, matches__gt=0)
        return ladders.exclude(season=None)

    @property
    def on_ladder(self) -> Q:
        """For a table with a ladder. One id, found first, lets the database use its indexes."""
        return Q(ladder=Subquery(self.ladder.values("pk")))

    @property
    def analyses(self) -> QuerySet[Analysis]:
        """Of any players. They are found by time, since the all-time ladder has the indexes."""
        found = Analysis.objects.filter(Scope(self.club, self.game).on_ladder)
        return found.filter(self.season.finished_within) if self.season else found

    @property
    def player_ids(self) -> frozenset[int] | None:
        """None stands for everyone."""
        if not self.player:
            return self.among
        return frozenset([self.player.pk] if self.among is None else {self.player.pk} & self.among)

    @property
    def tallies(self) -> QuerySet[Tally]:
        whose = Q(player=None) if self.player_ids is None else Q(player__in=self.player_ids)
        size = Q(table_size=self.table_size) if self.table_size else Q()
        return Tally.objects.filter(self.on_ladder, whose, size)

    @property
    def query(self) -> dict[str, str]:
        """For a link that keeps it."""
        ids = {"season": self.season, "player": self.player}
        size = {"players": str(self.table_size)} if self.table_size else {}
        return {
            "game": self.game,
            **{key: each.public_id for key, each in ids.items() if each},
            **size,
        }

    def narrowing(self, subject: str) -> str:
        """A heading, such as "Bids for the 10, Ada’s only, in Spring"."""
        has_sizes = len(get_game(self.game).seats) > 1
        parts = {
            f"at a table of {self.table_size}": has_sizes and self.table_size,
            f"{self.player}’s only": self.player,
            f"among {self.among_in_words} of the players": self.among_in_words,
            f"in {self.season}": self.season,
        }
        return ", ".join([subject, *(words for words, applies in parts.items() if applies)])

    @cached_property
    def is_being_recounted(self) -> bool:
        """After an upgrade, its tallies mix old counts with new for a while."""
        stale = stale_matches_in(self.club.pk, self.game)
        return stale.filter(analysis_version__gt=Match.NOT_ANALYSED).exists()

    def file_name(self, subject: str) -> str:
        """It names each filter, so that a part is not later taken for the whole."""
        named = [
            slugify(str(each), allow_unicode=True) or each.public_id
            for each in (self.season, self.player)
            if each
        ]
        size = [f"{self.table_size}-players"] if self.table_size else []
        return f"{'-'.join([self.club.slug, self.game, subject, *named, *size])}.csv"


def table_size_in(game: Game[Any], given: object) -> int | None:
    if given in (None, ""):
        return None
    if str(given) not in map(str, game.seats):
        raise Malformed(f"{game.title} takes {game.seats_in_words}.")
    return int(str(given))


def matches_counted(club: Club, season: Season | None = None) -> dict[str, int]:
    return dict(Ladder.objects.filter(club=club, season=season).values_list("game", "matches"))


def matches_played(club: Club, player: Player) -> dict[str, int]:
    ladders = Ladder.objects.filter(club=club, season=None, standings__player=player)
    return dict(ladders.values_list("game", "standings__played"))


def stale_matches() -> QuerySet[Match]:
    return Match.objects.filter(status=Status.FINISHED, analysis_version__lt=VERSION)


def stale_matches_in(club_id: int, game: str) -> QuerySet[Match]:
    # The sum keeps SQLite off the club's index, where it would read every match that the club has.
    return stale_matches().alias(its_club=F("club_id") + 0).filter(its_club=club_id, game=game)
