"""Finds a sheet's header among its titles, and with it the separator of delimited text."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, starmap

from games.errors import Malformed
from games.history.formats import limits
from games.history.formats.results.dates import looks_like_a_date
from games.history.formats.results.spreadsheets import sheets
from games.history.formats.results.spreadsheets.headings import is_date_heading
from games.history.formats.results.spreadsheets.sheets import Row, Sheet

ROWS_ABOVE_HEADER = 50
NO_HEADER = (
    "No header was found. It needs a column for each place (1st, 2nd), or for each player, or else "
    "Player and Place or Score."
)


def sheet_of_text(text: str) -> Sheet:
    """Splits the text by the separator that gives the surest header, and of those the widest."""
    sheets.check_lines(text)
    found = {}
    for delimiter in sheets.DELIMITERS:
        with suppress(Malformed):
            if header := find_header(sheets.rows_of_text(text, delimiter), limits.Budget()):
                found[delimiter] = (has_date_heading(header), len(header.cells))
    delimiter = max(found, key=found.__getitem__, default=",")
    return Sheet("", list(sheets.rows_of_text(text, delimiter)))


def find_header(rows: Iterable[Row], budget: limits.Budget) -> Row | None:
    """It has a heading for dates, or is the one row of dates, or is the widest above the first."""
    above, dated, width = [], [], 0
    for row in islice(rows, ROWS_ABOVE_HEADER):
        if (filled := sum(map(bool, row.cells))) < 2:
            continue
        budget.spend(limits.CELLS_SEARCHED, filled)
        width = max(width, len(row.cells))
        if any(map(looks_like_a_date, set(row.cells))):
            dated.append(row)
        elif has_date_heading(row) and filled > 2:
            return row
        elif not dated:
            above.append(row)
    if len(dated) == 1 and len(dated[0].cells) == width and _is_of_dates(dated[0]):
        return dated[0]
    return max(above, key=lambda row: len(row.cells), default=None)


def upright(sheet: Sheet, header: Row, maker: sheets.RowMaker) -> tuple[Sheet, Row]:
    """Turns a sheet with dates across the top, so that each of its columns becomes a row."""
    if not _is_of_dates(header):
        return sheet, header
    rest = [row for row in sheet.rows if row is not header and any(row.cells[1:])]
    limits.COLUMNS.require(len(rest))
    names = next(n for n, cell in enumerate(header.cells) if looks_like_a_date(cell))
    names = next((n for n in reversed(range(names)) if any(row.cell(n) for row in rest)), 0)
    columns: dict[int, dict[int, str]] = defaultdict(dict)
    for place, row in enumerate([header, *rest]):
        for n, cell in enumerate(row.cells[names:], start=names + 1):
            columns[n][place] = cell
    columns[names + 1][0] = "Date"
    rows = list(filter(None, starmap(maker.row, sorted(columns.items()))))
    return Sheet(sheet.title, rows, "column"), rows[0]


def _is_of_dates(row: Row) -> bool:
    dates = [looks_like_a_date(cell) for cell in row.cells[1:] if cell]
    return not looks_like_a_date(row.cells[0]) and 2 * sum(dates) > len(dates)


def has_date_heading(row: Row) -> bool:
    return any(map(is_date_heading, set(row.cells)))
