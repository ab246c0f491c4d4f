"""Tells a sheet's plays from its totals and titles, and fills in dates that are written once."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from games.errors import Malformed
from games.history.formats.results import cells
from games.history.formats.results.plays import letters
from games.history.formats.results.ranking import Score
from games.history.formats.results.spreadsheets.columns import Columns
from games.history.formats.results.spreadsheets.header_rows import has_date_heading
from games.history.formats.results.spreadsheets.roles import RoleKind
from games.history.formats.results.spreadsheets.sheets import UNSAVED, Row
from games.names import name_key

SUMS = ("total", "totals", "subtotal", "grandtotal", "sum", "average", "averages", "avg", "mean")
_SUMMING_FORMULA = re.compile(f"{UNSAVED}=(?:SUM|AVERAGE|COUNT)", re.I)


class _RunningTotal:
    def __init__(self) -> None:
        self._sums: dict[int, Any] = Counter()
        self._counts: Counter[int] = Counter()

    def add(self, numbers: dict[int, Score]) -> None:
        for index, number in numbers.items():
            self._sums[index] += number
            self._counts[index] += 1

    def is_shown_by(self, numbers: dict[int, Score]) -> bool:
        """Says whether these are its sums, or its means as they might be rounded."""
        if len(numbers) < 2 or max(self._counts[index] for index in numbers) < 2:
            return False
        return all(self._sums[index] == each for index, each in numbers.items()) or all(
            2 * abs(self._sums[index] - each * self._counts[index]) <= self._counts[index]
            for index, each in numbers.items()
        )


class DataRows:
    """Iterating gives the rows that may be plays. Its lists then say what became of the rest."""

    def __init__(self, header: Row, rows: Sequence[Row], columns: Columns) -> None:
        self._header, self._rows = list(map(str.casefold, header.cells)), rows
        self._date, self._game = columns.index(RoleKind.DATE), columns.index(RoleKind.GAME)
        self._numbered = [each.index for each in columns.of(RoleKind.PLAY)]
        self._scores = {each.index for each in columns.of(None, RoleKind.SCORE)}
        self._is_by_player = columns.has_a_row_each
        self.skipped: list[int] = []
        self.dated_from_above: list[int] = []

    def __iter__(self) -> Iterator[Row]:
        rows = list(self._without_totals([row for row in self._rows if not self._is_ruling(row)]))
        dated = [n for n, row in enumerate(rows) if not self._lacks_date(row)]
        # Bare numbers at the foot are a tally, unless the sheet leaves dates out above them too.
        is_habit = len(dated) == 1 or len(dated) <= max(dated, default=0)
        above = None
        for row in rows:
            if above and self._lacks_date(row) and above.cell(self._date):
                is_bare = self._is_bare(row)
                if not is_bare or (is_habit and row.number == above.number + 1):
                    self.dated_from_above.append(row.number)
                    row = _as_above(row, above, self._date, self._game)
            elif above and self._is_same_play(row, above):
                row = _as_above(row, above, self._game)
            yield (above := row)

    def play_number(self, row: Row) -> tuple[str, ...]:
        number = tuple(re.sub(r"[.,]0+$", "", name_key(row.cell(each))) for each in self._numbered)
        return () if all(map(cells.is_blank, number)) else number

    def _is_same_play(self, row: Row, above: Row) -> bool:
        is_same_day = self._is_by_player and row.cell(self._date) == above.cell(self._date)
        return is_same_day and self.play_number(row) in ((), self.play_number(above))

    def _lacks_date(self, row: Row) -> bool:
        return row.cell(self._date).lower() in ("", *cells.DITTOS)

    def _is_bare(self, row: Row) -> bool:
        """It holds players' numbers, and nothing else."""
        return len(cells.numbers_in(row.cells, self._scores)) == sum(map(bool, row.cells))

    def _is_ruling(self, row: Row) -> bool:
        """Says yes to the header again, a row of dashes and a code fence."""
        if all(cells.is_blank(cell.strip(":")) or cell.startswith("```") for cell in row.cells):
            return True
        if list(map(str.casefold, row.cells)) == self._header:
            return True
        if has_date_heading(Row(0, [row.cell(self._date)])):
            raise Malformed(
                f"Row {row.number} is a second header: give each table one row of headings, "
                "and a sheet of its own."
            )
        return False

    def _without_totals(self, rows: Sequence[Row]) -> Iterator[Row]:
        whole, part, evening, day = _RunningTotal(), _RunningTotal(), _RunningTotal(), ""
        for row in rows:
            numbers = cells.numbers_in(row.cells, self._scores)
            # With no dates every row is bare, and may add up by chance.
            may_be_one = self._is_bare(row) and (self._date is not None or row is rows[-1])
            is_total = may_be_one and any(
                each.is_shown_by(numbers) for each in (whole, part, evening)
            )
            if is_total or self._is_labelled_as_no_play(row):
                self.skipped.append(row.number)
                part = _RunningTotal()
                continue
            if row.cell(self._date) not in ("", day):
                evening, day = _RunningTotal(), row.cell(self._date)
            for each in (whole, part, evening):
                each.add(numbers)
            yield row

    def _is_labelled_as_no_play(self, row: Row) -> bool:
        filled = [cell for cell in row.cells if cell]
        if filled[0].startswith("# "):
            return True
        if any(map(str.isdigit, row.cell(self._date))):
            return False
        is_a_title = filled == [row.cell(self._date)]
        return is_a_title or any(letters(c) in SUMS or _SUMMING_FORMULA.match(c) for c in filled)


def _as_above(row: Row, above: Row, *columns: int | None) -> Row:
    blanks, reach = ("", *cells.DITTOS), max(each or 0 for each in columns) + 1
    pairs = enumerate(zip_longest(row.cells, above.cells[:reach], fillvalue=""))
    filled = [over if n in columns and own.lower() in blanks else own for n, (own, over) in pairs]
    return Row(row.number, filled)
