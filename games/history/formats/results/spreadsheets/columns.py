"""A sheet's columns, each with its role."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from games.history.formats import limits
from games.history.formats.report import EXAMPLES, ColumnReport, Remedy, Unsure, printable
from games.history.formats.results import cells
from games.history.formats.results.spreadsheets.headings import role_of_heading, split_heading
from games.history.formats.results.spreadsheets.roles import NAMES, Role, RoleKind, role_named
from games.history.formats.results.spreadsheets.sheets import Row
from games.names import name_key
from games.rules.words import either

MAX_LABEL = 60


@dataclass
class Column:
    index: int
    heading: str
    label: str
    """Its heading, with its number if that is missing or shared."""
    role: Role | None
    is_told: bool
    """The file's owner chose the role."""
    texts: list[str] = field(default_factory=list)
    """Its filled cells."""
    doubt: str = ""
    """Why it has no role, where there is more to say than that its heading is unknown."""
    is_new_name: bool = False
    """If its heading is a person, then it is one whom the club does not know."""
    is_person: bool = False

    @property
    def whose(self) -> str:
        return cells.name(split_heading(self.heading)[0])

    @property
    def kind(self) -> RoleKind | None:
        return self.role and self.role.kind

    def most(self, test: Callable[[str], object]) -> bool:
        """A slip in one cell is a fault of its row, and leaves the column's role alone."""
        passed = sum(count for text, count in Counter(self.texts).items() if test(text))
        return 0 < len(self.texts) <= 2 * passed

    def all(self, test: Callable[[str], object]) -> bool:
        return bool(self.texts) and all(map(test, self.texts))

    def as_report(self) -> ColumnReport:
        examples = [printable(text[:MAX_LABEL]) for text in self.texts[: EXAMPLES - 2]]
        role = None if self.role is None else str(self.role)
        return ColumnReport(
            heading=self.label, role=role, examples=examples, is_new_name=self.is_new_name
        )


class Columns:
    def __init__(self, header: Row, told: Mapping[str, str]) -> None:
        """Each starts with the role that it is ``told``, or else the one that its heading says."""
        limits.COLUMNS.require(len(header.cells))
        chosen = {name_key(heading): role_named(role) for heading, role in told.items()}
        uses = Counter(map(name_key, header.cells))
        self._all: list[Column] = []
        for index, heading in enumerate(header.cells):
            label = printable(heading[:MAX_LABEL])
            if not heading or uses[name_key(heading)] > 1:
                label = f"{label} (column {index + 1})" if heading else f"Column {index + 1}"
            role = chosen.get(name_key(label)) or chosen.get(name_key(heading))
            said = role or role_of_heading(heading)
            self._all.append(Column(index, heading, label, said, is_told=role is not None))

    def __iter__(self) -> Iterator[Column]:
        return iter(self._all)

    def fill(self, rows: Iterable[Row]) -> None:
        for column in self:
            column.texts = []
        for row in rows:
            for column, cell in zip(self, row.cells, strict=False):
                if cell and not cells.is_blank(cell):
                    column.texts.append(cell)

    def of(self, *kinds: RoleKind | None) -> list[Column]:
        return [column for column in self if column.kind in kinds]

    def proposed(self, *kinds: RoleKind | None) -> list[Column]:
        return [column for column in self.of(*kinds) if not column.is_told]

    def index(self, kind: RoleKind) -> int | None:
        return next((column.index for column in self.of(kind)), None)

    @property
    def has_a_row_each(self) -> bool:
        """Whether each row is one player, and not one play."""
        return bool(self.of(RoleKind.PLAYER))

    @property
    def seats(self) -> dict[int, Column]:
        """Numbers the seats. A sheet with none has its columns of names in their stead."""
        if seated := self.of(RoleKind.SEAT):
            return {column.role.n: column for column in seated if column.role}
        return dict(enumerate(self.of(*NAMES), start=1))

    def questions(self) -> Iterator[Unsure]:
        strangers = []
        for column in self.of(None):
            if column.is_new_name and not column.is_person:
                strangers.append(f"“{column.label}”")
            else:
                example = f" It has “{column.texts[0][:40]}”." if column.texts else ""
                yield _ask(column.doubt or f"What does the column “{column.label}” hold?{example}")
        if strangers:
            question = f"The club has no player called {either(strangers)}: say who is a person."
            yield Unsure(question, Remedy.NEW_PLAYERS)
        once = [RoleKind.DATE, RoleKind.GAME, RoleKind.ID, RoleKind.PLAYER]
        if self.has_a_row_each:
            once += [RoleKind.SCORE, RoleKind.PLACE, RoleKind.WON]
        seen: dict[Role | None, Column] = {}
        for column in self.of(*once, RoleKind.SEAT_SCORE, RoleKind.SEAT_PLACE):
            if (first := seen.setdefault(column.role, column)) is not column:
                yield _ask(f"Both “{first.label}” and “{column.label}” could be the {column.role}.")
        seats = self.seats
        for column in self.of(RoleKind.SEAT_SCORE, RoleKind.SEAT_PLACE):
            if column.texts and column.role and column.role.n not in seats:
                yield _ask(f"“{column.label}” is the {column.role}, but there is no such seat.")


def name_keys_in(columns: Iterable[Column]) -> set[str]:
    return {key for each in columns for text in set(each.texts) for key in cells.name_keys(text)}


def _ask(question: str) -> Unsure:
    return Unsure(question, Remedy.COLUMNS)
