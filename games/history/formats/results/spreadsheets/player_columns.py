"""Finds the columns whose headings are players, and says what the cells under them hold."""

from collections.abc import Container, Sequence

from games.history.formats.results import cells
from games.history.formats.results.spreadsheets.columns import Column, Columns, name_keys_in
from games.history.formats.results.spreadsheets.headings import role_of_heading, split_heading
from games.history.formats.results.spreadsheets.roles import NAMES, OUTCOMES, Role, RoleKind
from games.names import name_key


def find_players(columns: Columns, known_names: Container[str], *, are_all_welcome: bool) -> None:
    """Nothing in a heading shows that it is a name: the club knows it, or the owner says so."""
    fitting = [each for each in columns.of(None, RoleKind.IGNORE) if _holds_outcomes(each)]
    known = [c for c in fitting if not c.is_told and name_key(c.whose) in known_names]
    new = [c for c in fitting if c.heading and role_of_heading(c.heading) is None]
    told, vouched = columns.of(*OUTCOMES), columns.of(RoleKind.PERSON)
    headings = {name_key(each.whose) for each in (*known, *new, *told, *vouched)}
    named = [each for each in columns.of(*NAMES) if each.texts and each.kind is not RoleKind.WINNER]
    if len(headings) < 2 or (named and headings.isdisjoint(name_keys_in(named))):
        known = new = []
    for column in (*new, *vouched):
        column.is_new_name = name_key(column.whose) not in known_names
    players = [*known, *vouched, *(each for each in new if are_all_welcome and not each.is_told)]
    has_ranks = bool(columns.of(RoleKind.WINNER, RoleKind.NTH))
    marks = _kind_of_marks([each for each in players if not each.most(cells.is_score)], has_ranks)
    for column in players:
        usual = RoleKind.SCORE if column.most(cells.is_score) else marks
        # What is said of one player's column holds for them all.
        kind = split_heading(column.heading)[1] or (told[0].kind if told else usual)
        column.role = Role(kind) if kind and kind in OUTCOMES else None
        column.is_person = True


def _holds_outcomes(column: Column) -> bool:
    tests = (cells.is_score, cells.is_place, cells.is_yes_or_no)
    return column.most(lambda text: any(test(text) for test in tests))


def _kind_of_marks(marked: Sequence[Column], has_ranks: bool) -> RoleKind | None:
    """A tick or a yes may mean that someone won, or only that they came."""
    texts = {text.lower() for column in marked for text in column.texts}
    if all(cells.is_draw(text) or text in cells.WORDS_FOR_WINNING for text in texts):
        return RoleKind.WON
    if all(column.most(cells.is_place) for column in marked):
        return RoleKind.PLACE
    is_attendance = has_ranks and texts.isdisjoint(cells.WORDS_FOR_WINNING)
    return RoleKind.PLAYED if is_attendance else None
