"""Rows of text, from delimited text or an xlsx workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from typing import NamedTuple

from games.errors import Code, Malformed, Refusal

DELIMITERS = ",;\t|"
MAX_LINE = 100_000
MAX_UNPACKED_BYTES = 128 * 1024 * 1024
MAX_ROWS = 1_048_576
MAX_CELLS = 10_000_000
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
WORKBOOK_MARKS = (b"PK\x03\x04", OLD_EXCEL)

_END = "\ufffe"
_SWALLOWED = re.compile(rf"{_END}|\n\d[^\n,;\t|]{{5,30}}[,;\t|][^\n,;\t|]*[,;\t|]")
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\x1a]")


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


def check_lines(text: str) -> None:
    for number, line in enumerate(io.StringIO(text), start=1):
        if len(line) > MAX_LINE:
            raise _too_large(f"Row {number}: a line can have at most {MAX_LINE:,} characters.")
        if "\0" in line:
            raise Malformed("This is not text: save it as CSV or xlsx.")


def rows_of_text(text: str, delimiter: str) -> Iterator[Row]:
    return _filled(_cells(text, delimiter))


def _cells(text: str, delimiter: str) -> Iterator[list[str]]:
    """A quotation mark that is left open would silently take the rows below into its cell."""
    lines = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    start = 1
    with suppress(csv.Error):
        for cells in lines:
            if cells == [_END]:
                return
            if lines.line_num > start and any(map(_SWALLOWED.search, cells)):
                break
            yield cells
            start = lines.line_num + 1
    raise Malformed(f"Row {start}: a quotation mark is never closed: close it, or remove it.")


def sheets_of_workbook(data: bytes) -> list[Sheet]:
    # It is slow to load, and few processes ever need it.
    import openpyxl

    if data.startswith(OLD_EXCEL):
        raise Malformed("This is an old or a locked Excel file: save it as xlsx or CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            # No part is ever unpacked past the size that it declares.
            if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large(
                    f"A workbook can unpack to at most {MAX_UNPACKED_BYTES >> 20} MiB."
                )
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in shown:
                # Some programs state a sheet's size wrongly.
                sheet.reset_dimensions()
            return [Sheet(sheet.title, list(_filled(sheet.values))) for sheet in shown]
    except Refusal:
        raise
    except Exception:
        # A damaged workbook can raise nearly anything, from zip, XML or the library itself.
        raise Malformed(
            "This is not an xlsx workbook, or is damaged: save it again as xlsx or CSV."
        ) from None


def _filled(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    """Numbers the rows, less the empty ones and the empty cells at the end of each."""
    count = 0
    for number, row in enumerate(rows, start=1):
        cells = ["" if value is None else _text(value) for value in row]
        count += len(cells)
        if number > MAX_ROWS or count > MAX_CELLS:
            raise _too_large(f"A sheet can have at most {MAX_ROWS:,} rows and {MAX_CELLS:,} cells.")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    return " ".join(_UNSEEN.sub("", str(value)).split())


def _too_large(detail: str) -> Refusal:
    return Refusal(Code.TOO_LARGE, detail)
