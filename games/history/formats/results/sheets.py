"""A sheet as rows of text, and the reader of delimited text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from typing import NamedTuple

from games.errors import Code, Malformed, Refusal

DELIMITERS = ",;\t|"
MAX_LINE = 100_000
MAX_ROWS = 1_048_576
MAX_CELLS = 10_000_000
UNSAVED = "\u2061"
"""Comes before a formula that was saved with no value. It is invisible, and in no name."""

_END = "\ufffe"
_SWALLOWED = re.compile(rf"{_END}|\n\d[^\n,;\t|]{{5,30}}[,;\t|][^\n,;\t|]*[,;\t|]")
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\x1a]")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


def check_lines(text: str) -> None:
    for number, line in enumerate(io.StringIO(text), start=1):
        if len(line) > MAX_LINE:
            raise _too_large(f"Row {number}: a line can have at most {MAX_LINE:,} characters.")
        if "\0" in line:
            raise Malformed(
                f"Row {number} holds a NUL, so this is not text: save it as CSV or xlsx."
            )


def rows_of_text(text: str, delimiter: str) -> Iterator[Row]:
    return filled_rows(_cells(text, delimiter))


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


def filled_rows(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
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
