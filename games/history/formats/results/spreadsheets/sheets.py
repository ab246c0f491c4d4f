"""A sheet as rows of text, and the reader of delimited text."""

import csv
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain, compress, count
from typing import NamedTuple

from games.errors import Malformed
from games.history.formats import limits

DELIMITERS = ",;\t|"
MAX_LINE = 100_000
UNSAVED = "\u2061"
"""Comes before a formula that was saved with no value. It is invisible, and in no name."""

_END = "\ufffe"
_LINE = re.compile(".*\n?")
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
    row_word: str = "row"
    """What its owner calls one, since it may have been turned."""


class RowMaker:
    """Makes the rows of one file, and refuses it as soon as they pass a limit."""

    def __init__(self) -> None:
        self._budget = limits.Budget()
        self._cells = self._characters = 0
        # Names and dates recur, and each is then held only once.
        self._tidy = lru_cache(maxsize=50_000)(_tidy)

    def counted(self, text: str) -> str:
        """Every filled cell passes through here, and comes out tidy."""
        self._cells += 1
        self._characters += len(text)
        limits.FILLED_CELLS.require(self._cells)
        limits.CHARACTERS.require(self._characters)
        return self._tidy(text)

    def row(self, number: int, counted: Mapping[int, str]) -> Row | None:
        """Takes cells by their columns. The row ends at its last filled one, if it has any."""
        if not (filled := [column for column, text in counted.items() if text]):
            return None
        limits.ROWS.require(number)
        self._budget.spend(limits.FILLED_ROWS)
        self._budget.spend(limits.CELLS, width := max(filled) + 1)
        cells = [""] * width
        for column in filled:
            cells[column] = counted[column]
        return Row(number, cells)

    def put(self, row: Row, column: int, text: str) -> None:
        if text and (missing := column + 1 - len(row.cells)) > 0:
            self._budget.spend(limits.CELLS, missing)
            row.cells.extend([""] * missing)
        if column < len(row.cells):
            row.cells[column] = text


def _tidy(text: str) -> str:
    tidy = " ".join(_UNSEEN.sub("", text).split())
    return text if tidy == text else tidy


def check_lines(text: str) -> None:
    limits.ROWS.require(text.count("\n"))
    for number, line in enumerate(_LINE.finditer(text), start=1):
        if line.end() - line.start() > MAX_LINE:
            raise limits.TooLarge(f"Row {number}: a line can have at most {MAX_LINE:,} characters.")
        if "\0" in line[0]:
            raise Malformed(
                f"Row {number} holds a NUL, so this is not text: save it as CSV or xlsx."
            )


def rows_of_text(text: str, delimiter: str) -> Iterator[Row]:
    maker = RowMaker()
    for number, cells in enumerate(_cells(text, delimiter), start=1):
        filled = list(compress(count(), cells))
        limits.COLUMNS.require(len(filled))
        if row := maker.row(number, {column: maker.counted(cells[column]) for column in filled}):
            yield row


def _cells(text: str, delimiter: str) -> Iterator[list[str]]:
    """A quotation mark that is left open would silently take the rows below into its cell."""
    start, length = 1, 0

    def lines() -> Iterator[str]:
        nonlocal length
        for line in chain((found[0] for found in _LINE.finditer(text)), [_END]):
            limits.ROW_CHARACTERS.require(length := length + len(line))
            yield line

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if reader.line_num > start and any(map(_SWALLOWED.search, cells)):
                break
            yield cells
            start, length = reader.line_num + 1, 0
    raise Malformed(f"Row {start}: a quotation mark is never closed: close it, or remove it.")
