"""Proposes each column's role from its heading and its cells, or leaves it open to be asked."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import cache, partial

from games.history.formats.results import cells
from games.history.formats.results.dates import looks_like_a_date
from games.history.formats.results.plays import game_named, letters
from games.history.formats.results.spreadsheets.columns import Column, Columns, name_keys_in
from games.history.formats.results.spreadsheets.headings import (
    ASIDES_WITH_NAMES,
    role_of_heading,
    split_heading,
)
from games.history.formats.results.spreadsheets.player_columns import find_players
from games.history.formats.results.spreadsheets.roles import IGNORE, NAMES, OUTCOMES, Role, RoleKind
from games.history.formats.results.spreadsheets.sheets import Row
from games.names import name_key

_OF_SEAT: dict[RoleKind | None, RoleKind] = {
    RoleKind.SCORE: RoleKind.SEAT_SCORE,
    RoleKind.PLACE: RoleKind.SEAT_PLACE,
}


def propose_date_and_game(columns: Columns) -> None:
    """These come first, since they say which rows the other columns are judged by."""
    for column in columns.proposed(RoleKind.GAME):
        if column.all(str.isdigit):
            column.role = Role(RoleKind.PLAY)
    for column in columns.proposed(RoleKind.DATE):
        column.role = column.role if column.texts else IGNORE
    dates = columns.proposed(RoleKind.DATE)
    # Beside a Date, a Day holds the weekday, and a When the time.
    asides = [each for each in dates if letters(each.heading) in ("day", "when")]
    for column in asides if len(asides) < len(columns.of(RoleKind.DATE)) else ():
        column.role = None if column.most(cells.is_score) else IGNORE
    for kind, test in ((RoleKind.DATE, looks_like_a_date), (RoleKind.GAME, game_named)):
        free = () if columns.of(kind) else columns.proposed(None, RoleKind.IGNORE, RoleKind.PLAY)
        if found := next((column for column in free if column.most(test)), None):
            found.role = Role(kind)


def propose_the_rest(
    columns: Columns, rows: Sequence[Row], known_names: Container[str], *, are_all_welcome: bool
) -> None:
    _check_headings_against_cells(columns)
    _tell_seats_from_rows(columns)
    _tell_winners_from_places(columns)
    if not columns.has_a_row_each:
        _find_named_seats(columns)
        _give_outcomes_to_seats(columns)
        find_players(columns, known_names, are_all_welcome=are_all_welcome)
        _tell_everyone_from_others(columns, rows)
        _doubt_names(columns, rows)
    for column in columns.proposed(None):
        if not column.texts or (
            column.index == 0 and column.all(str.isdigit) and not column.heading
        ):
            column.role = IGNORE


def _check_headings_against_cells(columns: Columns) -> None:
    for column in columns.proposed(RoleKind.SEAT_PLACE):
        # "Place 2" can hold who came second.
        if column.role and not column.most(cells.is_place):
            column.role = Role(RoleKind.NTH, column.role.n) if column.texts else IGNORE
    for column in columns.proposed(RoleKind.PLAYERS):
        if column.all(str.isdigit):
            column.role = IGNORE
    for column in columns.proposed(RoleKind.NTH):
        # A heading such as "Gold" is also somebody's name.
        if column.most(cells.is_score):
            column.role = None


def _tell_winners_from_places(columns: Columns) -> None:
    """A "Result" or a "Won" can hold a place, a yes or no, or the winner's name."""
    people = cache(partial(_people_in, columns))
    for column in columns.proposed(RoleKind.PLACE, RoleKind.WON, RoleKind.WINNER):
        is_flag = column.most(cells.is_yes_or_no) and not column.all(cells.is_draw)
        if not column.texts or (column.kind is RoleKind.PLACE and column.most(cells.is_place)):
            continue
        if is_flag and columns.has_a_row_each:
            column.role = Role(RoleKind.WON)
        elif column.kind is RoleKind.WINNER or _names_a_player(column, people()):
            column.role = Role(RoleKind.WINNER)
        else:
            column.role = None


def _tell_seats_from_rows(columns: Columns) -> None:
    players = columns.proposed(RoleKind.PLAYER)
    for n, column in enumerate(players, start=1):
        if len(players) > 1:
            column.role = Role(RoleKind.SEAT, n)
        elif column.most(lambda text: len(cells.names(text)) > 1) and columns.of(RoleKind.WINNER):
            column.role = Role(RoleKind.PLAYERS)
    if columns.has_a_row_each:
        for column in columns.proposed(*NAMES):
            column.role = column.role if column.kind is RoleKind.WINNER else None
    else:
        for column in columns.proposed(RoleKind.PLAY):
            column.role = IGNORE


def _find_named_seats(columns: Columns) -> None:
    """Pairs "Red player", or just "Red", with "Red points"."""
    free = [(c, name_key(c.whose), split_heading(c.heading)[1]) for c in columns.proposed(None)]
    scored = {key for _, key, kind in free if kind in _OF_SEAT}
    seats = {key: c for c, key, kind in free if kind not in _OF_SEAT and key in scored}
    if len(seats) > 1 and not any(each.most(cells.is_score) for each in seats.values()):
        numbers = {key: n for n, key in enumerate(seats, start=1)}
        for column, key, kind in (each for each in free if each[1] in seats):
            column.role = Role(_OF_SEAT.get(kind, RoleKind.SEAT), numbers[key])


def _give_outcomes_to_seats(columns: Columns) -> None:
    """Finds whose a "Score" or a "Winner's score" is."""
    seats = columns.seats
    for kind, of_seat in _OF_SEAT.items():
        unowned = columns.proposed(kind)
        for column in unowned:
            column.role = None
        if len(unowned) == len(seats):
            for n, column in zip(seats, unowned, strict=True):
                column.role = Role(of_seat, n)
    by_role = {seat.role: n for n, seat in seats.items()}
    uses = Counter(seat.role for seat in seats.values())
    by_index = {seat.index: n for n, seat in seats.items()}
    for column in columns.proposed(None, RoleKind.WON):
        whose, what = split_heading(column.heading)
        owner = None
        if what is RoleKind.SCORE and uses[role := role_of_heading(whose)] == 1:
            owner = by_role[role]
        elif role_of_heading(column.heading) == Role(RoleKind.SCORE):
            beside = by_index.get(column.index - 1)
            owner = beside if beside and _can_own(seats[beside], column) else None
        column.role = Role(RoleKind.SEAT_SCORE, owner) if owner else None


def _can_own(seat: Column, scores: Column) -> bool:
    """A lone "Score" is the winner's, or a list of everyone's. "104-88" is no sum here."""
    if seat.kind is RoleKind.PLAYERS:
        return scores.all(re.compile("[/,;&]").search)
    is_winner = seat.role in (Role(RoleKind.WINNER), Role(RoleKind.NTH, 1))
    return is_winner and not any(re.search(r"\d ?-", text) for text in scores.texts)


def _tell_everyone_from_others(columns: Columns, rows: Sequence[Row]) -> None:
    """Some sheets keep "Players" for those who did not win."""
    placed, apart = columns.of(RoleKind.WINNER, RoleKind.NTH), columns.proposed(RoleKind.PLAYERS)
    compared = 0
    for row in rows:
        if not apart:
            return
        tops = [text for c in placed if (text := row.cell(c.index)) and not cells.is_draw(text)]
        compared += len(tops)
        top = _keys_in(tops)
        apart = [c for c in apart if top.isdisjoint(_keys_in([row.cell(c.index)]))]
    for column in apart if compared > 1 else ():
        column.role = Role(RoleKind.OTHERS)


def _keys_in(texts: Iterable[str]) -> set[str]:
    return {key for text in texts if text for key in cells.name_keys(text)}


def _doubt_names(columns: Columns, rows: Sequence[Row]) -> None:
    """Asks about a host who may have played, and about names that may be surname first."""
    named = [each for each in columns.of(*NAMES) if each.texts]
    asides = columns.proposed(RoleKind.IGNORE) if not columns.of(*OUTCOMES) else ()
    hosts = {each.index: each for each in asides if letters(each.heading) in ASIDES_WITH_NAMES}
    for row in rows if hosts else ():
        players = _keys_in(row.cell(each.index) for each in named)
        for index, text in enumerate(row.cells):
            if index in hosts and not _keys_in([text]) <= players:
                hosts.pop(index).role = None
    is_a_pair = re.compile("[^,]+, [^,]+").fullmatch
    if len(named) > 1 and all(not each.is_told and each.all(is_a_pair) for each in named):
        first = named[0]
        first.role = None
        first.doubt = (
            f"Is “{first.texts[0][:40]}” under “{first.label}” two people? If so, give the column "
            "its role. If it is one, take the commas out of the names."
        )


def _people_in(columns: Columns) -> set[str]:
    headed = {name_key(each.heading) for each in columns.of(None)}
    return name_keys_in(columns.of(RoleKind.PLAYER, *NAMES)) | headed


def _names_a_player(column: Column, people: set[str]) -> bool:
    return column.most(lambda text: cells.is_draw(text) or cells.name_keys(text) <= people)
