"""Sheets from an xlsx workbook, with each cell as its owner sees it.

A small workbook can take any time and memory to open, so ``reader`` runs this in a child process.
"""

import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from datetime import datetime, time
from operator import attrgetter
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange

from games.errors import Malformed, Refusal
from games.history.formats import limits
from games.history.formats.results.spreadsheets.sheets import UNSAVED, Row, RowMaker, Sheet

MAX_TITLE = 100


def sheets_of(data: bytes) -> list[Sheet]:
    try:
        # openpyxl warns of each feature that it would lose if it saved the workbook.
        with warnings.catch_warnings(action="ignore"):
            return _visible_sheets(io.BytesIO(data))
    except (Refusal, MemoryError):
        raise
    except Exception:
        # A damaged workbook can raise nearly anything, from zip, XML or a cell's value.
        raise Malformed(
            "This is not an xlsx workbook, or is damaged: save it again as xlsx or CSV."
        ) from None


def _visible_sheets(file: io.BytesIO) -> list[Sheet]:
    limits.UNPACKED.require(sum(part.file_size for part in zipfile.ZipFile(file).infolist()) >> 20)
    book, maker = load_workbook(file, read_only=True, keep_links=False), RowMaker()
    if not book.worksheets:
        # That is all that openpyxl makes of the strict format.
        raise Malformed("No sheet can be read. If it is Strict Open XML, save it as plain xlsx.")
    limits.SHEETS.require(len(book.worksheets))
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    return [Sheet(sheet.title[:MAX_TITLE], _rows(sheet, maker)) for sheet in visible]


class _Parser(WorkSheetParser):
    """openpyxl's public readers, like calamine, fill in every empty cell up to the farthest.

    They also give a formula or its value, but cannot say that the value is missing.
    """

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        has_no_value = cell["value"] is None and element.get("t") != "str"
        if has_no_value and element.find(FORMULA_TAG) is not None:
            formula = self.parse_formula(element)  # type: ignore[no-untyped-call]
            cell["value"] = f"{UNSAVED}{getattr(formula, 'text', formula)}"
        return cell


def _rows(sheet: Any, maker: RowMaker) -> list[Row]:
    book, rows = sheet.parent, []
    dates = book.epoch, book._date_formats, book._timedelta_formats
    parser: Any = _Parser(sheet._get_source(), sheet._shared_strings, True, *dates)
    for number, cells in parser.parse():
        filled = {cell["column"] - 1: cell["value"] for cell in cells if cell["value"] is not None}
        texts = {n: maker.counted(text) for n, value in filled.items() if (text := _shown(value))}
        limits.COLUMNS.require(len(texts))
        if row := maker.row(number, texts):
            rows.append(row)
    rows.sort(key=attrgetter("number"))
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        _fill_down(rows, merged, maker)
    return [row for row in rows if any(row.cells)]


def _shown(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return unescape(str(value))


def _fill_down(rows: list[Row], merged: CellRange, maker: RowMaker) -> None:
    """Repeats a merged cell's value in each filled row that it spans."""
    column, by_number = merged.min_col - 1, attrgetter("number")
    start = bisect_left(rows, merged.min_row, key=by_number)
    spanned = rows[start : bisect_right(rows, merged.max_row, key=by_number)]
    value = spanned[0].cell(column) if spanned and spanned[0].number == merged.min_row else ""
    for row in spanned:
        maker.put(row, column, maker.counted(value))
