"""Which of a club's matches a figure is about."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db.models import F, Q, QuerySet, Subquery
from django.utils.text import slugify

from analytics.models import Ladder
from analytics.shared.registry import VERSION
from games.clubs.selectors import get_person, get_season
from games.errors import Malformed
from games.models import Club, Match, Player, Season, Status
from games.rules.registry import get_game


@dataclass(frozen=True)
class Scope:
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


def matches_counted(club: Club, season: Season | None = None) -> dict[str, int]:
    return dict(Ladder.objects.filter(club=club, season=season).values_list("game", "matches"))


def stale_matches() -> QuerySet[Match]:
    return Match.objects.filter(status=Status.FINISHED, analysis_version__lt=VERSION)


def stale_matches_in(club_id: int, game: str) -> QuerySet[Match]:
    # The sum keeps SQLite off the club's index, where it would read every match that the club has.
    return stale_matches().alias(its_club=F("club_id") + 0).filter(its_club=club_id, game=game)
