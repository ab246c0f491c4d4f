"""A club's card figures, from its tallies."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from analytics.figures.statements import how_they_differ
from analytics.models import Tally
from analytics.scopes.selectors import Scope
from analytics.shared.figure import Figure
from analytics.shared.registry import analytics_of
from analytics.shared.totals import REVIEWED, SEATS, Totals
from games.errors import Code, Refusal
from games.models import Player


class Backlog(NamedTuple):
    """What the workers have still to do before a scope's figures are final."""

    is_recounting: bool
    unreviewed: int
    """Of its matches."""


def totals(scope: Scope) -> Totals:
    tallies = scope.tallies.values_list("table_size", "counts")
    return Totals({size: Counter(counts) for size, counts in tallies})


def totals_by_player(scope: Scope, players: Sequence[Player]) -> dict[Player | None, Totals]:
    """None stands for everyone."""
    tallies = Tally.objects.filter(scope.on_ladder, Q(player__in=players) | Q(player=None))
    found: dict[int | None, dict[int, Counter[str]]] = defaultdict(dict)
    for player, size, counts in tallies.values_list("player", "table_size", "counts"):
        found[player][size] = Counter(counts)
    return {each: Totals(found[each.pk if each else None]) for each in (None, *players)}


def backlog(scope: Scope, counted: Totals) -> Backlog:
    unreviewed = sum(
        max(counts[SEATS] - counts[REVIEWED], 0) // (1 if scope.player else size)
        for size, counts in counted.by_size.items()
    )
    return Backlog(scope.is_being_recounted, unreviewed)


def figures(scope: Scope, counted: Totals | None = None) -> list[Figure]:
    counted = counted or totals(scope)
    if scope.is_being_recounted:
        return analytics_of(scope.game).figures(counted)
    return how_they_differ(scope.game, counted, str(scope.player) if scope.player else None)


def get_figure(among: list[Figure], key: str) -> Figure:
    for figure in among:
        if figure.key == key:
            return figure
    raise Refusal(Code.NOT_FOUND, "This game has no such figure.")
