"""Dates as people type them. The order of day and month is settled for a whole file."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, time, timedelta
from functools import cached_property
from itertools import pairwise

from games.errors import Malformed
from games.history.formats.report import Remedy, Unsure

DAY_FIRST, MONTH_FIRST = ORDERS = ("day-first", "month-first")
MONTHS = "january february march april may june july august september october november december"
EXCEL_EPOCH = date(1899, 12, 30)
EXCEL_DAYS = range(20_000, 80_000)
MAX_LENGTH = 60

_TIME = re.compile(
    r"(?:t|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?"
    r" ?([ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d{1,2})[-/. ]+(\d{1,2})\.?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/. ]) ?(\d{1,2})[-/. ]+(\d{4}|\d\d)\.?")
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_MONTH, _YEAR, _GAP = r"(?P<month>[a-z]{3,9})", r"(?P<year>\d{4}|\d\d)", r"[-/., ]+"
_A_MONTH = rf"(?:{'|'.join(month[:3] for month in MONTHS.split())})[a-z]{{0,6}}\.?"
_WORDED = [
    re.compile(f"{_DAY}(?: of)?[-/., ]*{_MONTH}[-/., ]*{_YEAR}"),
    re.compile(f"{_MONTH}{_GAP}{_DAY}{_GAP}{_YEAR}"),
    re.compile(rf"(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}"),
]
_NO_YEAR = re.compile(
    rf"\d\d?[-/.]\d\d?\.?|{_DAY}(?: of)?[-/., ]*{_A_MONTH}|{_A_MONTH}{_GAP}\d\d?(?:st|nd|rd|th)?"
)
# It stands in for a year that is left out, and has a 29 February.
_ANY_YEAR = 1004


class Dates:
    def __init__(self, cells: Collection[str], told: str, year: int | None = None) -> None:
        """``told`` is the order to use where the cells do not show one. Raises ``Malformed``."""
        self._shown: dict[str, str] = {}
        for cell in cells:
            if found := _YEAR_LAST.fullmatch(_split(cell)[0]):
                first, second = int(found[1]), int(found[3])
                if min(first, second) <= 12 < max(first, second) <= 31:
                    self._shown.setdefault(DAY_FIRST if first > 12 else MONTH_FIRST, cell)
        self._cells, self._told, self._year = cells, told, year
        self._above: date | None = None
        if len(self._shown) > 1:
            raise Malformed(
                f"“{self._shown[DAY_FIRST]}” has the day first, and “{self._shown[MONTH_FIRST]}” "
                "the month: write all the dates one way."
            )

    def read(self, cell: str) -> tuple[date, time | None]:
        if not cell:
            raise Malformed("It has no date: fill one in, such as 2026-03-14.")
        text, clock = _split(cell)
        with suppress(ValueError):
            day = self._day(text)
            return self._with_year(day, cell) if day.year == _ANY_YEAR else day, clock and _time(
                clock
            )
        raise Malformed(f"“{cell[:40]}” is not a date: write it in full, such as 2026-03-14.")

    def _with_year(self, day: date, cell: str) -> date:
        """The year turns where the dates jump far against the way that they run."""
        if self._year is None:
            raise Unsure(f"“{cell}” has no year. In which year is the first date?", Remedy.YEAR)
        if self._above and (day - self._above).days * self._direction < -183:
            self._year += self._direction
        self._above = day
        return day.replace(year=self._year)

    @cached_property
    def _direction(self) -> int:
        days = []
        for cell in self._cells:
            with suppress(ValueError):
                days.append(self._day(_split(cell)[0]))
        steps = [(later - earlier).days % 366 for earlier, later in pairwise(days)]
        return -1 if 2 * sum(step > 183 for step in steps) > len(steps) else 1

    def _day(self, text: str) -> date:
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*(int(part) for part in found.groups() if part))
        if found := _YEAR_LAST.fullmatch(text):
            first, second = int(found[1]), int(found[3])
            if found[2] == "-" and len(found[4]) == 2 and not self._told:
                raise Unsure(
                    f"“{text}” may start with its year: write the year in full, or say whether "
                    "the day or the month is first.",
                    Remedy.DATES,
                )
            if first != second and self._order(text) == MONTH_FIRST:
                first, second = second, first
            return date(_year(found[4]), second, first)
        if found := next(filter(None, (each.fullmatch(text) for each in _WORDED)), None):
            starts = [month.startswith(found["month"]) for month in MONTHS.split()]
            return date(_year(found["year"]), starts.index(True) + 1, int(found["day"]))
        if re.fullmatch(r"\d{5}([.,]\d+)?", text) and int(text[:5]) in EXCEL_DAYS:
            return EXCEL_EPOCH + timedelta(days=int(text[:5]))
        raise ValueError

    def _order(self, text: str) -> str:
        if order := next(iter(self._shown), self._told):
            return order
        raise Unsure(
            f"“{text.removesuffix(f' {_ANY_YEAR}')}” could have the day or the month first, "
            "and no date in the file shows which.",
            Remedy.DATES,
        )


def looks_like_a_date(cell: str) -> bool:
    """A plain number does not, though under a heading of dates it is read as Excel's."""
    text = _split(cell)[0]
    patterns = (_YEAR_FIRST, _YEAR_LAST, *_WORDED)
    is_a_number = re.fullmatch(r"\d+|\d+[-.]\d+", cell)
    return not is_a_number and any(pattern.fullmatch(text) for pattern in patterns)


def _split(cell: str) -> tuple[str, re.Match[str] | None]:
    text = _WEEKDAY.sub("", cell[:MAX_LENGTH].lower())
    clock = _TIME.search(text)
    text = text[: clock.start()] if clock else text
    return f"{text} {_ANY_YEAR}" if _NO_YEAR.fullmatch(text) else text, clock


def _time(clock: re.Match[str]) -> time:
    hour = int(clock[1])
    if clock[4]:
        hour = hour % 12 + 12 * (clock[4] == "pm")
    return time(hour, int(clock[2]), int(clock[3] or 0))


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 70 else 2000)
