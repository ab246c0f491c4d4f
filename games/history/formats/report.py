"""The report of what a file holds besides good matches."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypedDict

from games.errors import Malformed
from games.names import is_printable

MAX_LISTED = 100
EXAMPLES = 5


class Remedy(StrEnum):
    """What would settle a doubt. A page has a control for each, and a command a flag."""

    GAME = "game"
    DATES = "dates"
    DAY = "day"
    YEAR = "year"
    NUMBERS = "numbers"
    SPELLINGS = "spellings"
    COLUMNS = "columns"
    NEW_PLAYERS = "new_players"
    SIMILAR = "similar"
    ARCHIVE = "archive"


class Unsure(Malformed):
    """The file can be read in more than one way, so its owner is asked."""

    def __init__(self, detail: str, remedy: Remedy) -> None:
        super().__init__(detail)
        self.remedy = remedy


class ColumnReport(TypedDict):
    heading: str
    role: str | None
    examples: list[str]
    is_new_name: bool


@dataclass
class ImportReport:
    """What is wrong with a file, or worth knowing. Its size is bounded, whatever the file's."""

    blockers: list[str] = field(default_factory=list)
    """Faults of the file as a whole, and open questions. These cannot be skipped."""
    remedies: list[str] = field(default_factory=list)
    fault_count: int = 0
    faults: list[str] = field(default_factory=list)
    """Of single rows or records, which can be skipped on request."""
    warnings: list[str] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)
    skipped_at: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    columns: list[ColumnReport] = field(default_factory=list)
    near_games: list[str] = field(default_factory=list)
    """Names of games that are nearly ours."""

    def block(self, text: str) -> None:
        _append(self.blockers, text)

    def offer(self, remedy: Remedy) -> None:
        if remedy not in self.remedies:
            self.remedies.append(remedy)

    def fault(self, text: str) -> None:
        self.fault_count += 1
        _append(self.faults, text)

    def warn(self, text: str) -> None:
        _append(self.warnings, text)

    def note(self, text: str) -> None:
        _append(self.notes, text)

    def skip(self, reason: str, where: str) -> None:
        reason, where = printable(reason), printable(where)
        if reason not in self.skipped and len(self.skipped) >= MAX_LISTED:
            reason = "yet other games"
        self.skipped[reason] = self.skipped.get(reason, 0) + 1
        self.skipped_at[reason] = [*self.skipped_at.get(reason, ()), where][:EXAMPLES]


def _append(lines: list[str], text: str) -> None:
    if len(lines) < MAX_LISTED and (line := printable(text)) not in lines:
        lines.append(line)
    elif len(lines) == MAX_LISTED:
        lines.append("There are more, which are not listed.")


def printable(text: str) -> str:
    """Replaces control characters, since a report quotes its file to a terminal or a database."""
    return "".join(each if is_printable(each) else "\N{REPLACEMENT CHARACTER}" for each in text)
