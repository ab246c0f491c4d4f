"""Leaderboards."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.utils.functional import cached_property

from analytics.models import Standing
from analytics.ratings.rater import ESTABLISHED_AFTER, Rating, has_clear_leader, is_clearly_above
from analytics.scopes.selectors import Scope
from games.models import Player
from games.rules.position import places

PODIUM = 3
PLAYERS_OFFERED = 100


@dataclass(frozen=True)
class Entry:
    """One line of a leaderboard."""

    rank: int
    standing: Standing
    is_clear_of_next: bool


def placed(standings: QuerySet[Standing]) -> QuerySet[Standing]:
    """A closed account's matches still count for its rivals, but it holds no place."""
    return standings.exclude(player__is_active=False, player__guest_of=None)


def ranked_standings(scope: Scope) -> QuerySet[Standing]:
    return placed(Standing.objects.filter(scope.on_ladder))


def as_shown(mu: float) -> tuple[int, float]:
    """On a page, and in the API."""
    return round(mu), round(mu, 1)


def ranks_of(ratings: Mapping[int, float]) -> dict[int, int]:
    """By player. Ratings that are shown alike share a rank."""
    return dict(zip(ratings, places([as_shown(-mu) for mu in ratings.values()]), strict=True))


class Leaderboard:
    """It ranks bare numbers, and loads only the players that are asked for."""

    def __init__(self, scope: Scope) -> None:
        self._standings = ranked_standings(scope)
        rows = self._standings.values_list("player", "player__name_key", "mu", "sigma", "played")
        ranked = sorted(rows, key=lambda row: (as_shown(-row[2]), row[1]))
        self.ratings = {pk: mu for pk, _, mu, _, _ in ranked}
        self.player_ids = list(self.ratings)
        self._beliefs = [Rating(mu, sigma) for _, _, mu, sigma, _ in ranked]
        self._established = [pk for pk, *_, played in ranked if played >= ESTABLISHED_AFTER]
        # Some results are not in it yet. After a repair, that is all which followed it.
        self.is_updating = scope.ladder.exclude(unrated_from=None).exists()

    def entries(self, player_ids: Collection[int] | None = None) -> list[Entry]:
        """Returns the lines of these players, or of everyone, best first."""
        found = self._standings.select_related("player")
        if player_ids is not None:
            found = found.filter(player__in=player_ids)
        shown = {row.player_id: row for row in found}
        clear = [*map(is_clearly_above, self._beliefs, self._beliefs[1:]), False]
        lines = zip(ranks_of(self.ratings).items(), clear, strict=False)
        return [Entry(rank, shown[pk], is_clear) for (pk, rank), is_clear in lines if pk in shown]

    def entry_of(self, player: Player) -> Entry | None:
        return next(iter(self.entries([player.pk])), None)

    @cached_property
    def leader(self) -> Standing | None:
        return next((entry.standing for entry in self.entries(self.player_ids[:1])), None)

    @cached_property
    def podium(self) -> list[Entry]:
        """Of the established players alone, once there are enough of them to fill it."""
        ids = (self._established if self._established[PODIUM - 1 :] else self.player_ids)[:PODIUM]
        ranks = ranks_of({pk: self.ratings[pk] for pk in ids})
        return [replace(each, rank=ranks[each.standing.player_id]) for each in self.entries(ids)]

    @property
    def podium_leaves_someone_out(self) -> bool:
        return [each.standing.player_id for each in self.podium] != self.player_ids[:PODIUM]

    @property
    def clear_leader(self) -> Player | None:
        if self.is_updating or not self.leader:
            return None
        return self.leader.player if has_clear_leader(self._beliefs, self.leader.played) else None


def most_active(scope: Scope, most: int) -> list[Player]:
    standings = ranked_standings(scope).select_related("player")
    return [row.player for row in standings.order_by("-played", "player")[:most]]


def people_to_offer(scope: Scope, *chosen: Player | None) -> list[Player]:
    """For a filter. One that is on must be on show, even for someone who has never played."""
    regulars = most_active(Scope(scope.club, scope.game), PLAYERS_OFFERED)
    return sorted(filter(None, {scope.player, *chosen, *regulars}), key=lambda each: each.name_key)
