"""Finds a sheet's header among its titles, and with it the separator of delimited text."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from games.errors import Malformed
from games.history.formats import limits
from games.history.formats.results import sheets
from games.history.formats.results.dates import looks_like_a_date
from games.history.formats.results.headings import is_date_heading
from games.history.formats.results.sheets import Row, Sheet

ROWS_ABOVE_HEADER = 50
FEWEST_HEADINGS = 3
NO_HEADER = (
    "No header was found. It needs a Date, and then a column for each place (1st, 2nd), or for "
    "each player, or else Player and Place or Score."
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
    """It is the first row with a heading for dates, or else the widest above the first date."""
    above, is_past_a_date = [], False
    for row in islice(rows, ROWS_ABOVE_HEADER):
        if (filled := sum(map(bool, row.cells))) < FEWEST_HEADINGS:
            continue
        budget.spend(limits.CELLS_SEARCHED, filled)
        if any(map(looks_like_a_date, set(row.cells))):
            is_past_a_date = True
        elif has_date_heading(row):
            return row
        elif not is_past_a_date:
            above.append(row)
    return max(above, key=lambda row: len(row.cells), default=None)


def has_date_heading(row: Row) -> bool:
    return any(map(is_date_heading, set(row.cells)))
