"""The most that an imported file may hold. Together these bound its time and its memory."""

from collections import Counter
from typing import NamedTuple

from games.errors import Code, Refusal


class Limit(NamedTuple):
    most: int
    things: str
    holder: str = "A results file"

    def require(self, count: int) -> None:
        if count > self.most:
            raise TooLarge(f"{self.holder} can have at most {self.most:,} {self.things}.")


class TooLarge(Refusal):
    def __init__(self, detail: str) -> None:
        super().__init__(Code.TOO_LARGE, detail)


class Budget:
    """Counts towards limits as a file is read."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, count: int = 1) -> None:
        self._spent[limit] += count
        limit.require(self._spent[limit])


PLAYS = Limit(60_000, "plays")
PEOPLE = Limit(20_000, "different people")
MENTIONS = Limit(300_000, "entries for players")

FILLED_ROWS = Limit(250_000, "filled rows")
FILLED_CELLS = Limit(2_000_000, "filled cells")
CELLS = Limit(10_000_000, "cells, up to the last filled one in each row")
CHARACTERS = Limit(32_000_000, "characters in its cells")
HEADINGS = Limit(25_000, "headings")
CELLS_SEARCHED = Limit(200_000, "filled cells above its headers")
ROWS = Limit(1_048_576, "rows", "A sheet")
COLUMNS = Limit(2_500, "columns", "A sheet")
KNOWN_COLUMNS = Limit(64, "columns with headings such as Player, Score or 1st", "A sheet")
ROW_CHARACTERS = Limit(400_000, "characters", "A row")

SHEETS = Limit(500, "sheets", "A workbook")
UNPACKED = Limit(128, "MiB once unpacked", "A workbook")
WORKBOOK_SECONDS, WORKBOOK_MIB = 120, 400

JSON_CONTAINERS = Limit(400_000, "objects and lists", "A BG Stats export")
JSON_VALUES = Limit(1_500_000, "values", "A BG Stats export")
JSON_KEYS = Limit(10_000, "different keys", "A BG Stats export")

EVENTS = Limit(10_000, "events", "A record")
UNUSABLE_RECORDS = Limit(10_000, "records that are bad or unfinished", "An archive")
SEASONS = Limit(1_000, "seasons", "An archive")
UPLOADED_RECORDS = Limit(100_000, "records", "An uploaded archive")
UPLOADED_LINES = Limit(10_000_000, "lines", "An uploaded archive")
