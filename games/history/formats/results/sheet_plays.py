"""Plays from a sheet: a column for each place, a column for each player, or a row for each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from games.errors import Malformed
from games.history.formats.archive import MAX_ID_LENGTH
from games.history.formats.results import cells, sheets
from games.history.formats.results.collector import PlayCollector
from games.history.formats.results.dates import Dates
from games.history.formats.results.headers import Header, Shape
from games.history.formats.results.plays import Placing, Play, game_named, letters
from games.history.formats.results.sheets import Row, Sheet
from games.names import is_printable, name_key

ROWS_ABOVE_HEADER = 50
SUMS = ("total", "totals", "grandtotal", "sum", "average", "averages")
LAST_PLACE = 1000
NO_HEADER = (
    "No header was found. It needs a Date, and then a column for each place (1st, 2nd), or for "
    "each player, or else Play, Player and Place or Score."
)


def read_text(text: str, collector: PlayCollector) -> None:
    sheets.check_lines(text)
    found = {}
    for delimiter in sheets.DELIMITERS:
        with suppress(Malformed):
            if header := _header(sheets.rows_of_text(text, delimiter)):
                found[delimiter] = header
    if not found:
        raise Malformed(NO_HEADER)
    delimiter = max(found, key=lambda each: len(found[each].row.cells))
    _SheetReader(
        Sheet("", list(sheets.rows_of_text(text, delimiter))), found[delimiter], collector
    ).read()


def read_workbook(book: Sequence[Sheet], collector: PlayCollector) -> None:
    filled = [sheet for sheet in book if sheet.rows]
    headers = [_header(sheet.rows) for sheet in filled]
    if not any(headers):
        raise Malformed(NO_HEADER)
    for sheet, header in zip(filled, headers, strict=True):
        if header:
            _SheetReader(sheet, header, collector, is_one_of_many=len(filled) > 1).read()
        else:
            collector.report.note(
                f"The sheet “{sheet.title}” has no header of results, and was not read."
            )


def _header(rows: Iterable[Row]) -> Header | None:
    return next((h for h in map(Header.of, islice(rows, ROWS_ABOVE_HEADER)) if h.shape), None)


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


class _SheetReader:
    def __init__(
        self,
        sheet: Sheet,
        header: Header,
        collector: PlayCollector,
        *,
        is_one_of_many: bool = False,
    ) -> None:
        self.header, self.shape, self.collector = header, header.shape, collector
        self.prefix = f"Sheet “{sheet.title}”, row" if is_one_of_many else "Row"
        self.usual_game = sheet.title if game_named(sheet.title) else ""
        self.rows = [row for row in sheet.rows if row.number > header.row.number]
        self.rows_by_id: dict[str, Row] = {}

    def read(self) -> None:
        collector = self.collector
        with collector.at(self._where(self.header.row)):
            self._settle_columns()
            self.rows = [row for row in self.rows if self._holds_a_play(row)]
            ours = (r for r in self.rows if self.game is None or game_named(_cell(r, self.game)))
            self.players = self._score_columns(list(ours)) if self.shape is Shape.SCORES else []
            self.dates = Dates({_cell(r, self.date): 0 for r in self.rows}, collector.hints.dates)
            groups = self._by_play() if self.shape is Shape.ROWS else ([row] for row in self.rows)
            for rows in groups:
                if collector.report.has_faults_enough:
                    break
                with collector.at(self._where(rows[0])):
                    self._read_play(rows)

    def _where(self, row: Row) -> str:
        return f"{self.prefix} {row.number}"

    def _settle_columns(self) -> None:
        column = self.header.column
        self.date, self.game, self.record = column("date"), column("game"), column("record")
        if self.game is None and not (self.usual_game or self.collector.hints.game):
            raise Malformed("There is no Game column: add one, or name the game with --game.")
        if self.shape is Shape.ROWS:
            self.own = [column(role) for role in ("player", "place", "score", "won")]
            if self.own[-1] is None:
                self.own[-1] = next(iter(self.header.places), None)
            self.play = self.header.columns.get("play") or self.header.columns.get("number")
            if not self.play:
                raise Malformed(
                    "Nothing says which rows are one play: add a Play column of numbers."
                )

    def _holds_a_play(self, row: Row) -> bool:
        """Says whether a row is a play, and not the header again, a comment or a total."""
        first = next(cell for cell in row.cells if cell)
        if letters(_cell(row, self.date)) == letters(_cell(self.header.row, self.date)):
            if list(map(name_key, row.cells)) == list(map(name_key, self.header.row.cells)):
                return False
            raise Malformed(
                f"Row {row.number} is a different header: put each table in a sheet of its own."
            )
        has_date = any(map(str.isdigit, _cell(row, self.date)))
        if first.startswith("# ") or (letters(first) in SUMS and not has_date):
            self.collector.report.skip("a total or a comment", self._where(row))
            return False
        return True

    def _score_columns(self, rows: Sequence[Row]) -> list[int]:
        """A column with words in it and never a digit is not a player's."""
        filled: dict[int, list[str]] = {column: [] for column in self.header.unknown}
        for row in rows:
            for column, cell in enumerate(row.cells):
                if column in filled and not cells.is_blank(cell):
                    filled[column].append(cell)
        for column, texts in list(filled.items()):
            if texts and not any(re.search(r"\d", text) for text in texts):
                del filled[column]
                heading = self.header.row.cells[column][:40]
                self.collector.report.note(
                    f"The column “{heading}” has no scores, and was not read."
                )
        return list(filled)

    def _by_play(self) -> Iterator[list[Row]]:
        """Numbers may start again each evening, or be written on a play's first row alone."""
        plays: dict[tuple[object, ...], list[Row]] = {}
        first_rows: dict[tuple[str, ...], Row] = {}
        above: tuple[str, ...] = ()
        for row in self.rows:
            with self.collector.at(self._where(row)):
                number = tuple(
                    re.sub(r"[.,]0+$", "", name_key(_cell(row, each))) for each in self.play or ()
                )
                if not any(number) and (not above or _cell(row, self.date)):
                    raise Malformed("It has no Play: number it like the other rows of its play.")
                above = number = number if any(number) else above
                if _cell(row, self.date) or number not in first_rows:
                    first_rows[number] = row
                first = first_rows[number]
                game = letters(_cell(row, self.game) or _cell(first, self.game))
                day, _ = self.dates.read(_cell(first, self.date))
                plays.setdefault((number, day, game), []).append(row)
        return iter(plays.values())

    def _read_play(self, rows: Sequence[Row]) -> None:
        first, where = rows[0], self._where(rows[0])
        game = self.collector.game_or_skip(_cell(first, self.game) or self.usual_game, where)
        if game is None:
            return
        day, at = self.dates.read(_cell(first, self.date))
        placings, faults = [], self.collector.report.fault_count
        for row in rows:
            with self.collector.at(self._where(row)):
                self._require_headings(row)
                placings += self._placings(row)
        if self.collector.report.fault_count > faults:
            return
        if not any(
            placing.place or placing.won or placing.score is not None for placing in placings
        ):
            self.collector.report.skip("no outcome", where)
            return
        play = Play.of(game, day, placings, self.collector.today)
        self.collector.plays.append(replace(play, at=at, where=where, other_id=self._id(first)))

    def _id(self, row: Row) -> str:
        """Reads a row's Cardclub id. A row that was copied for a new play would hide that play."""
        given = cells.name(_cell(row, self.record))
        if given and self.rows_by_id.setdefault(given, row) is not row:
            raise Malformed(
                f"Its Cardclub id is row {self.rows_by_id[given].number}'s too: "
                "leave it empty in the rows that you add."
            )
        if len(given) > MAX_ID_LENGTH or not is_printable(given):
            raise Malformed("Its Cardclub id is not one that a download gave: leave it empty.")
        return given

    def _require_headings(self, row: Row) -> None:
        """A cell under no heading means that the row has slipped, or that a player is unnamed."""
        headings = self.header.row.cells
        ends_in_notes = len(headings) - 1 in self.header.columns.get("notes", ())
        # The first column may be a program's row numbers.
        for column, cell in enumerate(row.cells[1 : len(headings) if ends_in_notes else None], 1):
            if cell and not _cell(self.header.row, column):
                raise Malformed(
                    f"“{cell[:40]}” is in a column with no heading: head it, as Notes if need be, "
                    "or put quotation marks round a cell that holds a comma."
                )

    def _placings(self, row: Row) -> list[Placing]:
        if self.shape is Shape.ROWS:
            name, place, score, won = (_cell(row, column) for column in self.own)
            has_won = name_key(won) == name_key(name) or cells.won(won)
            return [Placing(cells.name(name), cells.place(place), cells.score(score), has_won)]
        placed = [
            Placing(name, place)
            for column, place in self.header.places.items()
            for name in cells.names(_cell(row, column))
        ]
        named = {name_key(placing.name) for placing in placed}
        if self.shape is Shape.SCORES:
            scores = (
                (self.header.row.cells[c], cells.score(_cell(row, c)))
                for c in self.players
                if c < len(row.cells)
            )
            placings = [
                Placing(cells.name(name), None, score, name_key(name) in named)
                for name, score in scores
            ]
            return [placing for placing in placings if placing.score is not None or placing.won]
        lists = (_cell(row, column) for column in self.header.columns.get("others", ()))
        # A column called Players may hold their number.
        others = [name for each in lists if not each.isdigit() for name in cells.names(each)]
        last = LAST_PLACE if placed else None
        return placed + [Placing(name, last) for name in others if name_key(name) not in named]
