"""What a sheet's header says about its shape."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from games.errors import Malformed
from games.history.formats.results import cells
from games.history.formats.results.plays import letters
from games.history.formats.results.sheets import Row

_HEADINGS = {
    "date": "date day when played playedon playedat dateplayed playdate gamedate matchdate",
    "game": "game gamename gameplayed gametype",
    "play": "play playid playno playnumber match matchid matchno gameid gameno gamenumber id",
    "record": "cardclubid",
    "player": "player playername name who",
    "score": "score scores points pts cardsleft finalscore",
    "place": "place rank position pos placing finish result",
    "won": "won win",
    "others": "players others otherplayers loser losers opponent opponents",
    "number": "no nr number round table index row",
    "notes": "note notes comment comments remark remarks location venue where time duration "
    "minutes season event week total timestamp",
}
ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}


class Shape(Enum):
    PLACES = auto()
    SCORES = auto()
    ROWS = auto()


@dataclass
class Header:
    row: Row
    columns: dict[str, list[int]] = field(default_factory=dict)
    """By role."""
    places: dict[int, int] = field(default_factory=dict)
    """By column."""
    unknown: list[int] = field(default_factory=list)
    """In a sheet of scores, these are the players."""

    @classmethod
    def of(cls, row: Row) -> "Header":
        header = cls(row)
        for column, heading in enumerate(row.cells):
            # As in "Date (dd/mm/yyyy)".
            plain = re.sub(r" ?[(\[][^()\[\]]*[)\]]$", "", heading)
            if role := "number" if heading == "#" else ROLES.get(letters(plain)):
                header.columns.setdefault(role, []).append(column)
            elif place := cells.as_place(plain):
                header.places[column] = place
            elif heading:
                header.unknown.append(column)
        return header

    @property
    def shape(self) -> Shape | None:
        """The layout of the sheet below, or None if this row is no header."""
        has, places = self.columns.keys(), set(self.places.values())
        if "date" not in has:
            return None
        if "player" in has and (has & {"score", "place", "won"} or places == {1}):
            return Shape.ROWS
        if len(places) > 1 or (places and ("others" in has or len(self.unknown) < 2)):
            return Shape.PLACES
        return Shape.SCORES if len(self.unknown) > 1 else None

    def column(self, role: str) -> int | None:
        found = self.columns.get(role, [])
        if role == "date" and len(found) > 1:
            # A column called Day beside one called Date holds the weekday.
            found = [each for each in found if letters(self.row.cells[each]) != "day"] or found
        if len(found) > 1:
            first, second = (self.row.cells[each] for each in found[:2])
            raise Malformed(f"Both “{first}” and “{second}” could be the {role}: rename one.")
        return found[0] if found else None
