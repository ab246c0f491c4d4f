"""A club's card figures, from its tallies."""

from collections import Counter
from dataclasses import replace

from analytics.models import Tally
from analytics.scopes.selectors import Scope
from analytics.shared.figure import Figure, Totals
from analytics.shared.registry import analytics_of
from games.errors import Code, Refusal


def totals(scope: Scope) -> Totals:
    tallies = Tally.objects.filter(scope.on_ladder, player=scope.player)
    if scope.table_size:
        tallies = tallies.filter(table_size=scope.table_size)
    return Totals({tally.table_size: Counter(tally.counts) for tally in tallies})


def figures(scope: Scope) -> list[Figure]:
    found = analytics_of(scope.game).figures(totals(scope))
    return [replace(each, who=str(scope.player)) for each in found] if scope.player else found


def get_figure(scope: Scope, key: str) -> Figure:
    for figure in figures(scope):
        if figure.key == key:
            return figure
    raise Refusal(Code.NOT_FOUND, "This game has no such figure.")
