"""Sheets from an xlsx workbook, with each cell as its owner sees it.

openpyxl is imported as it is used, since it is slow to load and few processes need it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import datetime, time
from operator import attrgetter

from games.errors import Malformed, Refusal
from games.history.formats import limits
from games.history.formats.results.sheets import UNSAVED, Row, RowMaker, Sheet
from games.history.formats.results.workbook_parts import Parts

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
MARKS = (b"PK\x03\x04", OLD_EXCEL)
MAX_TITLE = 100
MAX_NUMBER_FORMAT = 255

_IN_A_SHEET = {"row", "c", "v", "f", "t", "mergeCell"}
_RANGE = re.compile(r"([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
_PRONUNCIATION = "rPh"


def sheets_of(data: bytes) -> list[Sheet]:
    if data.startswith(OLD_EXCEL):
        raise Malformed("This is an old or a locked Excel file: save it as xlsx or CSV.")
    try:
        return _Workbook(Parts(data)).visible_sheets()
    except Refusal:
        raise
    except Exception:
        # A damaged workbook can raise nearly anything, from zip, XML or a cell's value.
        raise Malformed(
            "This is not an xlsx workbook, or is damaged: save it again as xlsx or CSV."
        ) from None


class _Workbook:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._budget, self._maker = parts, limits.Budget(), RowMaker()
        book = dict(parts.links_from("").values())["officeDocument"]
        links = parts.links_from(book)
        self._titles: dict[str, str] = {}
        self._is_from_1904 = False
        for _, name, said, _ in parts.elements(book, {"workbookPr", "sheet"}):
            if name == "workbookPr":
                self._is_from_1904 |= said.get("date1904") in ("1", "true")
                continue
            self._budget.spend(limits.SHEETS)
            link = next((links.get(said[key]) for key in said if key.endswith(":id")), None)
            if link and link.kind == "worksheet" and said.get("state", "visible") == "visible":
                self._titles[link.part] = said["name"][:MAX_TITLE]
        by_kind = dict(links.values())
        strings, styles = by_kind.get("sharedStrings"), by_kind.get("styles")
        self._strings = list(self._shared_strings(strings)) if strings else []
        self._date_styles = self._styles_of_dates(styles) if styles else {}

    def visible_sheets(self) -> list[Sheet]:
        return [Sheet(title, self._rows(part)) for part, title in self._titles.items()]

    def _shared_strings(self, part: str) -> Iterator[str]:
        string = ""
        for parent, name, _, text in self._parts.elements(part, {"si", "t"}):
            if name == "si":
                self._budget.spend(limits.SHARED_STRINGS)
                self._budget.spend(limits.CHARACTERS, len(string))
                yield _unescaped(string)
                string = ""
            elif parent != _PRONUNCIATION:
                string += text
                limits.ROW_CHARACTERS.require(len(string))

    def _styles_of_dates(self, part: str) -> dict[int, bool]:
        """Maps each style that shows a number as a date or a time to whether it is a duration."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format

        codes, used = dict(BUILTIN_FORMATS), []
        for parent, _, said, _ in self._parts.elements(part, {"numFmt", "xf"}):
            if parent == "numFmts":
                codes[int(said["numFmtId"])] = said["formatCode"][:MAX_NUMBER_FORMAT]
            elif parent == "cellXfs":
                used.append(int(said.get("numFmtId", 0)))
            limits.STYLES.require(len(codes) + len(used))
        dates = {n: is_timedelta_format(code) for n, code in codes.items() if is_date_format(code)}
        return {style: dates[n] for style, n in enumerate(used) if n in dates}

    def _rows(self, part: str) -> list[Row]:
        rows: list[Row] = []
        cells: dict[int, str] = {}
        inside: dict[str, str] = {}
        formulas: dict[str, str] = {}
        number, anchor, steps = 0, "A", -1
        for parent, name, said, text in self._parts.elements(part, _IN_A_SHEET):
            if name == "c":
                # A cell with no address follows the one before it.
                anchor, steps = (said["r"], 0) if "r" in said else (anchor, steps + 1)
                if inside and (shown := self._shown(said, inside, formulas)):
                    cells[_column_of(anchor) + steps] = self._maker.counted(shown)
                    limits.COLUMNS.require(len(cells))
                inside = {}
            elif name == "row":
                number = int(float(said.get("r", number + 1)))
                if row := self._maker.row(number, cells):
                    rows.append(row)
                cells, anchor, steps = {}, "A", -1
            elif name == "mergeCell":
                self._fill_down(rows, said.get("ref", ""))
            elif parent in ("c", "is", "r"):
                inside[name] = inside.get(name, "") + text
                limits.ROW_CHARACTERS.require(len(inside[name]))
                if "si" in said:
                    inside["si"] = said["si"]
        return sorted((row for row in rows if any(row.cells)), key=attrgetter("number"))

    def _shown(self, cell: dict[str, str], inside: dict[str, str], formulas: dict[str, str]) -> str:
        """A formula that was saved with no value stands as its text, and not as a blank."""
        kind, value = cell.get("t", "n"), inside.get("v") or inside.get("t")
        if not value:
            if "f" not in inside or kind == "str":
                return ""
            # Of the cells that share a formula, only the first spells it out.
            shared = formulas.setdefault(inside.get("si", "")[:MAX_TITLE], inside["f"])
            return f"{UNSAVED}={inside['f'] or shared}"
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return str(bool(int(value)))
        if kind == "d":
            return _moment_as_text(datetime.fromisoformat(value)) if "-" in value else value
        if kind == "n":
            return self._number(value, int(cell.get("s") or 0))
        return _unescaped(value)

    def _number(self, value: str, style: int) -> str:
        number = int(value) if value.lstrip("-").isdigit() else float(value)
        if style not in self._date_styles:
            return str(number)
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        epoch = MAC_EPOCH if self._is_from_1904 else WINDOWS_EPOCH
        try:
            return _moment_as_text(from_excel(number, epoch, self._date_styles[style]))
        except (OverflowError, ValueError):
            return "#VALUE!"

    def _fill_down(self, rows: list[Row], merged: str) -> None:
        """Repeats a merged cell's value in each filled row that it spans."""
        self._budget.spend(limits.MERGES)
        if span := _RANGE.fullmatch(merged):
            column, first, by_number = _column_of(span[1]), int(span[2]), attrgetter("number")
            start = bisect_left(rows, first, key=by_number)
            spanned = rows[start : bisect_right(rows, int(span[3]), key=by_number)]
            value = spanned[0].cell(column) if spanned and spanned[0].number == first else ""
            for row in spanned:
                self._maker.put(row, column, self._maker.counted(value))


def _column_of(address: str) -> int:
    number = 0
    for letter in address.rstrip("0123456789")[:4].upper():
        number = 26 * number + int(letter, 36) - 9
    return number - 1


def _moment_as_text(moment: object) -> str:
    if isinstance(moment, datetime):
        moment = moment.replace(tzinfo=None)
        return str(moment.date() if moment.time() == time() else moment)
    return str(moment)


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text
