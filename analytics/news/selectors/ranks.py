"""Where a player stands on each of their clubs' leaderboards, and where they stood."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone

from analytics.models import Ladder, Standing
from analytics.ratings.rater import START
from analytics.ratings.selectors.leaderboards import placed, ranks_of
from analytics.ratings.selectors.movements import LATELY, rating_at
from games.models import Club, Player
from games.rules.protocol import Game
from games.rules.registry import get_game

MOST_LADDERS = 12


class Place(NamedTuple):
    rank: int
    rating: int


class Rank(NamedTuple):
    """Of all time, at one game in one club."""

    standing: Standing
    players: int
    now: Place
    then: Place | None
    """At the moment that was asked about. None if they had no rating yet."""
    lately: Place | None

    @property
    def club(self) -> Club:
        return self.standing.ladder.club

    @property
    def game(self) -> Game[Any]:
        return get_game(self.standing.ladder.game)

    @property
    def trend(self) -> int:
        return self.now.rating - (self.lately.rating if self.lately else round(START))

    @property
    def path(self) -> str:
        player = self.standing.player.public_id
        return reverse("player", args=[self.club.slug, player], query={"game": self.game.key})


def ranks_since(player: Player, since: datetime) -> list[Rank]:
    """In two queries, where they have played most first."""
    ladders = Ladder.objects.filter(club__memberships__player=player, season=None)
    own = Standing.objects.filter(ladder__in=ladders, player=player)
    standings = own.select_related("ladder__club", "player").order_by("-played", "pk")
    found = list(standings[:MOST_LADDERS])
    everyone = placed(Standing.objects.filter(ladder__in=[each.ladder for each in found]))
    moments = (rating_at(since), rating_at(timezone.now() - LATELY))
    ratings: dict[int, list[dict[int, float]]] = defaultdict(lambda: [{}, {}, {}])
    for ladder, pk, *values in everyone.values_list("ladder", "player", "mu", *moments):
        for at_one_moment, mu in zip(ratings[ladder], values, strict=True):
            if mu is not None:
                at_one_moment[pk] = mu
    ranks = []
    for standing in found:
        now, then, lately = (_place(each, player) for each in ratings[standing.ladder_id])
        assert now is not None
        ranks.append(Rank(standing, len(ratings[standing.ladder_id][0]), now, then, lately))
    return ranks


def _place(ratings: Mapping[int, float], player: Player) -> Place | None:
    if player.pk not in ratings:
        return None
    return Place(ranks_of(ratings)[player.pk], round(ratings[player.pk]))
