"""The cases behind a figure's counts, found by counting their matches again."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from analytics.cases.selectors import Finder, Found
from analytics.figures.selectors.totals import get_figure, totals
from analytics.models import Analysis
from analytics.scopes.replays import replays_of
from analytics.scopes.selectors import Scope
from analytics.shared.explorer import Explorer
from analytics.shared.figure import Figure, Row
from analytics.shared.registry import analytics_of
from games.errors import Code, Refusal
from games.rules.record import Step
from games.rules.words import either


class Cell(NamedTuple):
    figure: Figure
    row: Row
    column: str


def cell_url(scope: Scope, figure: Figure, row: Row, column: str = "") -> str:
    cell = {"row": figure.row_name(row), **({"column": column} if column else {})}
    return reverse("figure-cases", args=[scope.club.slug, figure.key], query=scope.query | cell)


def with_links(figure: Figure, scope: Scope) -> Figure:
    links = [
        {key: cell_url(scope, figure, row, key) for key in row.get("facts", ()) if row[key]}
        for row in figure.rows
    ]
    return replace(figure, links=links)


def get_cell(scope: Scope, key: str, row_name: str | None, column: str | None) -> Cell:
    analytics, counted = analytics_of(scope.game), totals(scope)
    figure = get_figure([*analytics.figures(counted), *analytics.habits(counted)], key)
    rows = {figure.row_name(row): row for row in figure.rows if "facts" in row}
    if not (row := rows.get(row_name or "")):
        example = f", such as {next(iter(rows))}" if rows else ""
        raise Refusal(Code.NOT_FOUND, f"“row” must name a row of this figure{example}.")
    if column and column not in row["facts"]:
        raise Refusal(Code.NOT_FOUND, f"“column” must be {either(row['facts'])}.")
    return Cell(figure, row, column or next(iter(row["facts"])))


def finder(game: str, cell: Cell) -> Finder:
    analytics, keys = analytics_of(game), cell.row["facts"][cell.column]

    def has_any(counts: dict[str, int]) -> bool:
        return any(counts.get(key) for key in keys)

    def find(analysis: Analysis, seats: Collection[int]) -> Iterator[Found]:
        if not any(has_any(analysis.counts[seat]) for seat in seats):
            return
        replay = replays_of([analysis.match])[analysis.match_id]
        left_out = replay.by_server if cell.figure.is_of_own_choices else ()
        dealt = _what_was_dealt(analytics.explorer, replay.steps) if analytics.explorer else {}
        for n, counts in analytics.counts_by_event(replay.steps).items():
            fitting = (seat for seat in seats if has_any(counts[seat]) and n not in left_out)
            yield from (Found(n, seat, dealt.get((n, seat), "")) for seat in fitting)

    def load(analyses: QuerySet[Analysis]) -> QuerySet[Analysis]:
        return analyses.defer("cases").select_related("match").prefetch_related("match__seats")

    return Finder(load, find)


def _what_was_dealt(explorer: Explorer, steps: Sequence[Step]) -> dict[tuple[int, int], str]:
    """By event and seat. A match's story cannot say, since it is told to an onlooker."""
    at_deals = (case for case in explorer.cases(steps, ()) if "seat" not in steps[case.n].event)
    return {(case.n, case.seat): explorer.describe(case) for case in at_deals}
