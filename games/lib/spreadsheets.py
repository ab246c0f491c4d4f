"""Writes rows as CSV or xlsx, where a name such as =1+1 must stay text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, Any

Rows = Iterable[Sequence[object]]
ROWS_AT_ONCE = 500
# What a spreadsheet would run as a formula, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@")
# XML cannot hold these two characters, so a workbook spells them as _xFFFF_.
_ESCAPED_IN_XLSX = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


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
    # It is slow to load, and few processes ever need it.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    sheet.column_dimensions["A"].width = 12

    def typed(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, _ESCAPED_IN_XLSX.sub(lambda c: f"_x{ord(c[0]):04X}_", value))
        cell.data_type = "s"
        return cell

    for row in rows:
        sheet.append([typed(value) for value in row])
    book.save(file)
