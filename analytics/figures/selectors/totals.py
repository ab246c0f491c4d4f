"""A club's card figures, from its tallies."""

from collections import Counter
from typing import NamedTuple

from analytics.figures.statements import how_they_differ
from analytics.models import Tally
from analytics.scopes.selectors import Scope
from analytics.shared.figure import Figure
from analytics.shared.registry import analytics_of
from analytics.shared.totals import REVIEWED, SEATS, Totals
from games.errors import Code, Refusal


class Backlog(NamedTuple):
    """What the workers have still to do before a scope's figures are final."""

    is_recounting: bool
    unreviewed: int
    """Of its matches."""


def totals(scope: Scope) -> Totals:
    tallies = Tally.objects.filter(scope.on_ladder, player=scope.player)
    if scope.table_size:
        tallies = tallies.filter(table_size=scope.table_size)
    return Totals({tally.table_size: Counter(tally.counts) for tally in tallies})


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
