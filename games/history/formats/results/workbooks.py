"""Sheets from an xlsx workbook, with each cell as its owner sees it."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from games.errors import Code, Malformed, Refusal
from games.history.formats.results.sheets import UNSAVED, Sheet, filled_rows

MAX_UNPACKED_BYTES = 128 * 1024 * 1024
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
MARKS = (b"PK\x03\x04", OLD_EXCEL)

_FORMULA = re.compile(rb"<(?:\w{1,20}:)?f[ >]")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def sheets_of(data: bytes) -> list[Sheet]:
    if data.startswith(OLD_EXCEL):
        raise Malformed("This is an old or a locked Excel file: save it as xlsx or CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            # No part is ever unpacked past the size that it declares.
            if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
                limit = f"A workbook can unpack to at most {MAX_UNPACKED_BYTES >> 20} MiB."
                raise Refusal(Code.TOO_LARGE, limit)
            return _Workbook(data, packed).visible_sheets()
    except Refusal:
        raise
    except Exception:
        # A damaged workbook can raise nearly anything, from zip, XML or the library itself.
        raise Malformed(
            "This is not an xlsx workbook, or is damaged: save it again as xlsx or CSV."
        ) from None


class _Workbook:
    """openpyxl is imported as it is used, since it is slow to load and few processes need it."""

    def __init__(self, data: bytes, packed: zipfile.ZipFile) -> None:
        self._data, self._packed = data, packed

    def visible_sheets(self) -> list[Sheet]:
        shown = (each for each in self._load(data_only=True) if each.sheet_state == "visible")
        return [Sheet(sheet.title, list(filled_rows(self._rows(sheet)))) for sheet in shown]

    def _load(self, *, data_only: bool) -> Any:
        from openpyxl import load_workbook

        book = load_workbook(io.BytesIO(self._data), read_only=True, data_only=data_only)
        for sheet in book.worksheets:
            # Some programs state a sheet's size wrongly.
            sheet.reset_dimensions()
        return book.worksheets

    @cached_property
    def _with_formulas(self) -> dict[str, Any]:
        return {sheet.title: sheet for sheet in self._load(data_only=False)}

    def _rows(self, sheet: Any) -> Iterator[list[object]]:
        from openpyxl.utils.escape import unescape

        # A workbook that is read as a stream does not offer its merges.
        xml = self._packed.read(sheet._worksheet_path)
        formulas = self._with_formulas[sheet.title].values if _FORMULA.search(xml) else iter(())
        rows = (_values(row, next(formulas, ())) for row in sheet.rows)
        for row in _filled_down(rows, xml):
            yield [unescape(value) if isinstance(value, str) else value for value in row]


def _values(cells: tuple[Any, ...], formulas: tuple[object, ...]) -> list[object]:
    """A formula that was saved with no value stands as its text, so it is not taken for a blank."""
    values = [cell.value for cell in cells]
    for column, formula in enumerate(formulas):
        if formula and values[column] is None and cells[column].data_type != "str":
            values[column] = f"{UNSAVED}{getattr(formula, 'text', formula)}"
    return values


def _filled_down(rows: Iterator[list[object]], xml: bytes) -> Iterator[list[object]]:
    """Repeats a merged cell's value in each filled row that it spans."""
    from openpyxl.utils import column_index_from_string

    merges = defaultdict(list)
    for letter, first, last in _MERGE.findall(xml):
        merges[int(first)].append((column_index_from_string(letter.decode()) - 1, int(last)))
    spanning: dict[int, tuple[object, int]] = {}
    for number, row in enumerate(rows, start=1):
        if any(value is not None for value in row):
            spanning = {column: span for column, span in spanning.items() if span[1] >= number}
            for column, (value, _) in spanning.items():
                row += [None] * (column + 1 - len(row))
                row[column] = value
        spanning |= {c: (row[c], last) for c, last in merges.get(number, ()) if c < len(row)}
        yield row
