"""Writes rows as CSV or xlsx, where a name such as =1+1 must stay text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO

from games.errors import Code, Refusal

Rows = Iterable[Sequence[object]]
ROWS_AT_ONCE = 500
# What a spreadsheet would run as a formula, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@")
XLSX_ROWS = 1_048_576


def as_csv(rows: Rows) -> Iterator[str]:
    remaining = iter(rows)
    while some := list(islice(remaining, ROWS_AT_ONCE)):
        text = io.StringIO()
        csv.writer(text).writerows([_as_text(cell) for cell in row] for row in some)
        yield text.getvalue()


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    return ";".join(
        f"'{p}" if p.lstrip().startswith(FORMULA_STARTS) else p for p in cell.split(";")
    )


def write_xlsx(rows: Rows, file: IO[bytes]) -> None:
    # Few processes ever need it.
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet("Results")
        sheet.set_column(0, 0, width=12)
        for number, row in enumerate(rows):
            if number == XLSX_ROWS:
                raise Refusal(
                    Code.TOO_LARGE, f"A sheet holds {XLSX_ROWS:,} rows at most: download the CSV."
                )
            for column, value in enumerate(row):
                # Left to itself, it would make formulas and links of some text.
                write = sheet.write_string if isinstance(value, str) else sheet.write
                write(number, column, value)
