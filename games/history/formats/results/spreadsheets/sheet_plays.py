"""Plays from a sheet, once each of its columns has a role."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, time
from typing import Any, NamedTuple

from games.errors import Malformed
from games.history.formats import limits
from games.history.formats.archive import MAX_ID_LENGTH
from games.history.formats.report import EXAMPLES, Remedy, Unsure
from games.history.formats.results import cells
from games.history.formats.results.collector import PlayCollector
from games.history.formats.results.dates import Dates
from games.history.formats.results.plays import letters
from games.history.formats.results.spreadsheets import proposals
from games.history.formats.results.spreadsheets.columns import Column, Columns
from games.history.formats.results.spreadsheets.data_rows import DataRows
from games.history.formats.results.spreadsheets.grouping import PlayerRow, plays_among
from games.history.formats.results.spreadsheets.header_rows import NO_HEADER, find_header, upright
from games.history.formats.results.spreadsheets.placings import MentionReader, placings_of
from games.history.formats.results.spreadsheets.roles import NAMES, OUTCOMES, RoleKind
from games.history.formats.results.spreadsheets.sheets import Row, RowMaker, Sheet
from games.names import is_printable, name_key
from games.rules.protocol import Game
from games.rules.registry import all_games

CUES = ("time", "location", "venue")
NOTES = ("note", "comment", "remark")
MAX_COLUMNS_SHOWN = 200


def read_sheets(book: Sequence[Sheet], collector: PlayCollector) -> None:
    filled = [sheet for sheet in book if sheet.rows]
    headers = [find_header(sheet.rows, collector.budget) for sheet in filled]
    if not any(headers):
        raise Malformed(NO_HEADER)
    limits.HEADINGS.require(sum(len(header.cells) for header in headers if header))
    maker, is_one_of_many = RowMaker(), len(filled) > 1
    readers = [
        header and _SheetReader(*upright(sheet, header, maker), collector, is_one_of_many)
        for sheet, header in zip(filled, headers, strict=True)
    ]
    # Beside a sheet of results, one with no dates is a summary or a list.
    headed = [each for each in readers if each]
    dated = [each for each in headed if each.date is not None]
    chosen = dated or [each for each in headed if each.usual_game] or headed[:1]
    for sheet, reader in zip(filled, readers, strict=True):
        if reader in chosen:
            reader.read()
        else:
            collector.report.note(
                f"The sheet “{sheet.title}” has no dated results, and was not read."
            )
    _report_columns([column for reader in chosen for column in reader.columns], collector)


def _report_columns(columns: Sequence[Column], collector: PlayCollector) -> None:
    keys = {name_key(name) for column in columns for name in (column.label, column.heading)}
    for heading in collector.hints.columns:
        if name_key(heading) not in keys:
            collector.ask(Unsure(f"No column has the heading “{heading[:60]}”.", Remedy.COLUMNS))
    shown: dict[str, Column] = {}
    for column in sorted(columns, key=lambda each: each.role is not None):
        if (column.heading or column.texts) and len(shown) < MAX_COLUMNS_SHOWN:
            shown.setdefault(column.label, column)
    collector.report.columns = [c.as_report() for c in columns if shown.get(c.label) is c]


class _Sitting(NamedTuple):
    """What a row says of its play as a whole."""

    game: Game[Any]
    day: date
    at: time | None
    record_id: str


class _SheetReader:
    def __init__(
        self, sheet: Sheet, header: Row, collector: PlayCollector, is_one_of_many: bool
    ) -> None:
        self.header, self.collector, self.row_word = header, collector, sheet.row_word
        self.title = f"Sheet “{sheet.title}”" if is_one_of_many else ""
        self.usual_game = _game_in(sheet.title)
        self.rows = [row for row in sheet.rows if row.number > header.number]
        self.rows_by_id: dict[str, int] = {}
        self.columns = columns = Columns(header, collector.hints.columns)
        columns.fill(self.rows)
        self._count_entries()
        proposals.propose_date_and_game(columns)
        self.date, self.game = columns.index(RoleKind.DATE), columns.index(RoleKind.GAME)

    def read(self) -> None:
        with self.collector.at(self.title, is_whole=True):
            self._keep_data_rows()
            is_settled = self._settle_columns()
            written, hints = dict.fromkeys(map(self._date_of, self.rows)), self.collector.hints
            self.dates = Dates(written, hints.dates, hints.year)
            if is_settled:
                self._read_plays()
            # So that every question is asked at once.
            for cell in () if is_settled else written:
                with suppress(Malformed), self.collector.asking(self.title):
                    self.dates.read(cell)

    def _date_of(self, row: Row) -> str:
        return self.collector.hints.day if self.date is None else row.cell(self.date)

    def _where(self, number: int) -> str:
        place = f"{self.row_word} {number}"
        return f"{self.title}, {place}" if self.title else place.capitalize()

    def _keep_data_rows(self) -> None:
        self.data = DataRows(self.header, self.rows, self.columns)
        written = {row.number for row in self.rows}
        self.after_a_gap = {number for number in written if number - 1 not in written}
        self.rows = list(self.data)
        for number in self.data.skipped:
            self.collector.report.skip("a total or a comment", self._where(number))
        if undated := self.data.dated_from_above:
            some = ", ".join(map(str, undated[:EXAMPLES])) + ", …" * (len(undated) > EXAMPLES)
            note = f"Each {self.row_word} with no date takes the one before it: {some}."
            self.collector.report.note(f"{self.title}: {note}" if self.title else note)

    def _settle_columns(self) -> bool:
        """Proposes the roles, and asks what is open. Returns whether nothing was."""
        hints, known = self.collector.hints, self.collector.known.names
        usual = self.usual_game or hints.game
        ours = [row for row in self.rows if self.collector.game_meant(row.cell(self.game) or usual)]
        # The rows of other games can hold anything.
        self.columns.fill(ours or self.rows)
        self._require_few_known_columns()
        proposals.propose_the_rest(self.columns, ours, known, are_all_welcome=hints.new_players)
        questions = list(self.columns.questions())
        if self.game is None and not usual:
            questions.append(Unsure("There is no Game column, so which game is it?", Remedy.GAME))
        if self.date is None and self.rows and not hints.day:
            questions.append(Unsure("No column holds a date, so which day was it?", Remedy.DAY))
        for question in questions:
            self.collector.ask(question, self.title)
        return not questions

    def _count_entries(self) -> None:
        """Counts the names, and the cells under what may be a name, before any is read."""
        budget, is_by_player = self.collector.budget, self.columns.has_a_row_each
        for column in self.columns.of(None, RoleKind.PERSON, *(() if is_by_player else OUTCOMES)):
            budget.spend(limits.MENTIONS, len(column.texts))
        for column in self.columns.of(RoleKind.PLAYER, *NAMES):
            for text, uses in Counter(column.texts).items():
                budget.spend(limits.MENTIONS, uses * len(cells.names(text)))

    def _require_few_known_columns(self) -> None:
        """Each row costs something for each of these, even where it is empty."""
        unread = (None, RoleKind.IGNORE, RoleKind.PERSON)
        told_players = {c.index for c in self.columns.of(*OUTCOMES) if c.is_told}
        known = [c for c in self.columns if c.kind not in unread and c.index not in told_players]
        limits.KNOWN_COLUMNS.require(len(known))

    def _read_plays(self) -> None:
        self.is_by_player, self.id = self.columns.has_a_row_each, self.columns.index(RoleKind.ID)
        self.mentions = MentionReader(self.columns, self.collector.known.names)
        scored = self.columns.of(RoleKind.SCORE, RoleKind.SEAT_SCORE)
        self.collector.numbers.are_no_places |= any(c.is_told and not c.is_person for c in scored)
        self.cues = [each.index for each in self.columns if letters(each.heading) in CUES]
        evenings: dict[tuple[object, ...], list[PlayerRow]] = {}
        self.sittings: dict[int, _Sitting] = {}
        self.strays: list[PlayerRow] = []
        """Rows whose date or game cannot be read."""
        for row in self.rows:
            if (read := self._read_row(row)).number in self.sittings:
                game, day, *_ = self.sittings[row.number]
                evenings.setdefault((game, day, self.is_by_player or row.number), []).append(read)
        plays = []
        for rows in evenings.values():
            with self.collector.at(self._where(rows[0].number)):
                game = self.sittings[rows[0].number].game
                plays += plays_among(game, rows) if self.is_by_player else [rows]
        beside_strays = {row.number + step: row for row in self.strays for step in (-1, 1)}
        for rows in sorted(plays, key=lambda rows: rows[0].number):
            with self.collector.at(self._where(rows[0].number)):
                if self.is_by_player:
                    _require_whole(rows, beside_strays)
                self._add_play(rows)

    def _read_row(self, row: Row) -> PlayerRow:
        cue = tuple(row.cell(each) for each in (self.date, *self.cues))
        read = PlayerRow(
            row.number, self.data.play_number(row), cue, row.number in self.after_a_gap
        )
        where = self._where(row.number)
        is_stray = True
        with self.collector.at(where):
            game = self.collector.game_or_skip(row.cell(self.game) or self.usual_game, where)
            if game:
                day, at = self.dates.read(self._date_of(row))
                self.sittings[row.number] = _Sitting(game, day, at, cells.name(row.cell(self.id)))
            is_stray = False
            if game:
                self._require_headings(row)
                read = read._replace(mentions=self.mentions.read(row))
        if is_stray:
            self.strays.append(read)
        return read

    def _require_headings(self, row: Row) -> None:
        """A cell past the last heading means that the row has slipped, unless it is a note's."""
        last = len(self.header.cells) - 1
        stray = next(filter(None, row.cells[last + 1 :]), "")
        if stray and letters(self.header.cells[last]).startswith(NOTES):
            self.collector.report.warn(
                f"{self._where(row.number)}: It has more cells than the header. "
                "Unless its note holds a comma, it has slipped."
            )
        elif stray:
            raise Malformed(
                f"“{stray[:40]}” is in a column with no heading: head it, as Notes if need "
                "be, or put quotation marks round a cell that holds a comma."
            )

    def _add_play(self, rows: Sequence[PlayerRow]) -> None:
        if any(row.mentions is None for row in rows):
            return
        first, where = self.sittings[rows[0].number], self._where(rows[0].number)
        placings = placings_of(first.game, [each for row in rows for each in row.mentions or ()])
        if not any(each.place or each.won or each.score is not None for each in placings):
            self.collector.report.skip("no outcome", where)
            return
        self._require_own_id(first.record_id, rows[0].number)
        more = {"at": first.at, "where": where, "record_id": first.record_id}
        self.collector.add(first.game, first.day, placings, is_undated=self.date is None, **more)

    def _require_own_id(self, given: str, number: int) -> None:
        """A row that was copied for a new play, with its id, would hide that play."""
        if given and self.rows_by_id.setdefault(given, number) != number:
            raise Malformed(
                f"Its Cardclub id is row {self.rows_by_id[given]}'s too: "
                "leave it empty in the rows that you add."
            )
        if len(given) > MAX_ID_LENGTH or not is_printable(given):
            raise Malformed("Its Cardclub id is not one that a download gave: leave it empty.")


def _game_in(title: str) -> str:
    """A sheet may be called "Gazump 2026"."""
    named = [game.title for game in all_games() if letters(game.title) in letters(title)]
    return named[0] if len(named) == 1 else ""


def _require_whole(rows: Sequence[PlayerRow], beside_strays: Mapping[int, PlayerRow]) -> None:
    """Skipping a bad row must not store the rest of its play, one player short."""
    for row in rows:
        stray = beside_strays.get(row.number)
        if stray and len({row.play, stray.play} - {()}) < 2:
            raise Malformed(f"Its play may include row {stray.number}, which cannot be read.")
