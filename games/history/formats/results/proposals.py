"""Proposes each column's role from its heading and its cells, or leaves it open to be asked."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from games.history.formats.results import cells
from games.history.formats.results.columns import Column, Columns
from games.history.formats.results.dates import looks_like_a_date
from games.history.formats.results.headings import could_be_a_name, role_of_heading, split_heading
from games.history.formats.results.plays import game_named, letters
from games.history.formats.results.roles import IGNORE, NAMES, OUTCOMES, Role, RoleKind
from games.history.formats.results.sheets import Row
from games.names import name_key
from games.rules.protocol import Game
from games.rules.words import listed

# Fewer rows than this can fall into a pattern by chance.
ROWS_FOR_A_PATTERN = 3

GameRows = Sequence[tuple[Game[Any], Row]]


def propose_date_and_game(columns: Columns) -> None:
    """These come first, since they say which rows the other columns are judged by."""
    for column in columns.proposed(RoleKind.GAME):
        if _all(column, str.isdigit):
            column.role = Role(RoleKind.PLAY)
    for column in columns.proposed(RoleKind.DATE):
        # Beside a Date, a Day holds the weekday, and a When the time.
        if len(columns.of(RoleKind.DATE)) > 1 and letters(column.heading) in ("day", "when"):
            column.role = IGNORE
    for column in columns.proposed(None, RoleKind.IGNORE, RoleKind.PLAY):
        if not columns.of(RoleKind.DATE) and _most(column, looks_like_a_date):
            column.role = Role(RoleKind.DATE)
        elif not columns.of(RoleKind.GAME) and _most(column, game_named):
            column.role = Role(RoleKind.GAME)


def propose_the_rest(columns: Columns, rows: GameRows) -> None:
    _check_headings_against_cells(columns)
    _tell_seats_from_rows(columns)
    _tell_winners_from_places(columns)
    if not columns.has_a_row_each:
        _give_outcomes_to_seats(columns)
        _find_players_in_headings(columns, rows)
        _tell_everyone_from_others(columns, rows)
    for column in columns.proposed(None):
        if not column.texts or (
            column.index == 0 and _all(column, str.isdigit) and not column.heading
        ):
            column.role = IGNORE


def _check_headings_against_cells(columns: Columns) -> None:
    for column in columns.proposed(RoleKind.SEAT_PLACE):
        # "Place 2" can hold who came second.
        if column.role and not _most(column, _is_place):
            column.role = Role(RoleKind.NTH, column.role.n) if column.texts else IGNORE
    for column in columns.proposed(RoleKind.PLAYERS):
        if _all(column, str.isdigit):
            column.role = IGNORE
    for column in columns.proposed(RoleKind.NTH):
        # A heading such as "Gold" is also somebody's name.
        if _most(column, _is_score):
            column.role = None


def _tell_winners_from_places(columns: Columns) -> None:
    """A "Result" or a "Won" can hold a place, a yes or no, or the winner's name."""
    for column in columns.proposed(RoleKind.PLACE, RoleKind.WON, RoleKind.WINNER):
        is_flag = _most(column, _is_yes_or_no) and not _all(column, cells.is_draw)
        if not column.texts or (column.kind is RoleKind.PLACE and _most(column, _is_place)):
            continue
        if is_flag and columns.has_a_row_each:
            column.role = Role(RoleKind.WON)
        elif column.kind is RoleKind.WINNER or _names_a_player(column, columns):
            column.role = Role(RoleKind.WINNER)
        else:
            column.role = None


def _tell_seats_from_rows(columns: Columns) -> None:
    players = columns.proposed(RoleKind.PLAYER)
    for n, column in enumerate(players, start=1):
        if len(players) > 1:
            column.role = Role(RoleKind.SEAT, n)
        elif _most(column, lambda text: len(cells.names(text)) > 1) and columns.of(RoleKind.WINNER):
            column.role = Role(RoleKind.PLAYERS)
    if columns.has_a_row_each:
        for column in columns.proposed(*NAMES):
            column.role = column.role if column.kind is RoleKind.WINNER else None
    else:
        for column in columns.proposed(RoleKind.PLAY):
            column.role = IGNORE


def _give_outcomes_to_seats(columns: Columns) -> None:
    """Finds whose a "Score" or a "Winner's score" is."""
    seats = columns.seats
    for kind, of_seat in (
        (RoleKind.SCORE, RoleKind.SEAT_SCORE),
        (RoleKind.PLACE, RoleKind.SEAT_PLACE),
    ):
        unowned = columns.proposed(kind)
        for column in unowned:
            column.role = None
        if len(unowned) == len(seats):
            for n, column in zip(seats, unowned, strict=True):
                column.role = Role(of_seat, n)
    for column in columns.proposed(None, RoleKind.WON):
        whose, what = split_heading(column.heading)
        is_plain = role_of_heading(column.heading) == Role(RoleKind.SCORE)
        owners = [
            n
            for n, seat in seats.items()
            if (what is RoleKind.SCORE and seat.role == role_of_heading(whose))
            or (is_plain and seat.index == column.index - 1 and _can_own(seat, column))
        ]
        column.role = Role(RoleKind.SEAT_SCORE, owners[0]) if len(owners) == 1 else None


def _can_own(seat: Column, scores: Column) -> bool:
    """A lone "Score" is the winner's, or a list of everyone's. "104-88" is no sum here."""
    if seat.kind is RoleKind.PLAYERS:
        return _all(scores, re.compile("[/,;&]").search)
    is_winner = seat.role in (Role(RoleKind.WINNER), Role(RoleKind.NTH, 1))
    return is_winner and not any(re.search(r"\d ?-", text) for text in scores.texts)


def _find_players_in_headings(columns: Columns, rows: GameRows) -> None:
    told = columns.of(*OUTCOMES)
    found = [each for each in columns.proposed(None) if _could_be_a_player(each)]
    headings = {name_key(split_heading(each.heading)[0]) for each in told + found}
    named = [each for each in columns.of(*NAMES) if each.texts and each.kind is not RoleKind.WINNER]
    if len(told + found) < 2 or (named and headings.isdisjoint(_name_keys(named))):
        return
    found = [each for each in found if each.texts]
    # Among "Ada" and "Bo", "Bonus points" is nobody's.
    forms = Counter(split_heading(each.heading)[1] is None for each in found)
    usual = [
        each for each in found if forms[split_heading(each.heading)[1] is None] * 2 > len(found)
    ]
    players = _without_odd_ones(usual, rows)
    for column in players:
        column.role = Role(split_heading(column.heading)[1] or _outcome_in(column, told))
    scored = [c for c in players if c.kind is RoleKind.SCORE and not split_heading(c.heading)[1]]
    if not told:
        _doubt_scores(scored, rows)


def _could_be_a_player(column: Column) -> bool:
    holds_outcomes = not column.texts or _most(
        column, lambda text: _is_score(text) or _is_place(text) or _is_yes_or_no(text)
    )
    return holds_outcomes and could_be_a_name(split_heading(column.heading)[0])


def _without_odd_ones(found: Sequence[Column], rows: GameRows) -> list[Column]:
    """Leaves out a column that counts the rows, or whose numbers no player would score."""
    unusual: Counter[int] = Counter()
    for game, row in rows:
        for column in found if game.usual_scores else ():
            if _is_score(text := row.cell(column.index)) and game.usual_scores:
                unusual[column.index] += (
                    -1 if int(cells.score(text) or 0) in game.usual_scores else 1
                )
    has_usual = any(count < 0 for count in unusual.values())
    return [
        column
        for column in found
        if not (has_usual and unusual[column.index] > 0) and not _counts_up(column, len(rows))
    ]


def _counts_up(column: Column, rows: int) -> bool:
    return rows > ROWS_FOR_A_PATTERN and column.texts == [str(n + 1) for n in range(rows)]


def _outcome_in(column: Column, told: Sequence[Column]) -> RoleKind:
    if not _most(column, _is_score):
        return RoleKind.PLACE if _most(column, _is_place) else RoleKind.WON
    # What is said of one player's column holds for them all.
    return (told and told[0].kind) or RoleKind.SCORE


def _doubt_scores(scored: Sequence[Column], rows: GameRows) -> None:
    """Numbers under names may be places, or 1 for a win, and would then rank the wrong way up."""
    filled = [
        (game, row, texts)
        for game, row in rows
        if len(texts := [t for c in scored if not cells.is_blank(t := row.cell(c.index))]) > 1
    ]
    like_places = [(game, row) for game, row, texts in filled if _are_places(texts)]
    doubt = ""
    if misread := [row for game, row in like_places if not game.low_score_wins]:
        doubt = f"places or scores? In row {misread[0].number} they look like places."
    elif len(filled) >= ROWS_FOR_A_PATTERN and all({*t} == {"0", "1"} for *_, t in filled):
        doubt = "scores, or a 1 for whoever won?"
    under = listed(f"“{column.label}”" for column in scored[:8]) if doubt else ""
    for column in scored:
        if doubt:
            column.role, column.doubt = None, f"Are the numbers under {under} {doubt}"
        elif filled and len(like_places) == len(filled):
            column.role = Role(RoleKind.PLACE)


def _tell_everyone_from_others(columns: Columns, rows: GameRows) -> None:
    """Some sheets keep "Players" for those who did not win."""
    placed = columns.of(RoleKind.WINNER, RoleKind.NTH)
    for column in columns.proposed(RoleKind.PLAYERS):
        pairs = [
            (_keys_in(row.cell(column.index)), _keys_in(row.cell(each.index)))
            for _, row in rows
            for each in placed
            if row.cell(each.index) and not cells.is_draw(row.cell(each.index))
        ]
        if len(pairs) > 1 and all(everyone.isdisjoint(top) for everyone, top in pairs):
            column.role = Role(RoleKind.OTHERS)


def _names_a_player(column: Column, columns: Columns) -> bool:
    others = [each for each in columns.of(RoleKind.PLAYER, *NAMES) if each is not column]
    people = _name_keys(others) | {name_key(each.heading) for each in columns.of(None)}
    return _most(column, lambda text: cells.is_draw(text) or _keys_in(text) <= people)


def _name_keys(columns: Sequence[Column]) -> set[str]:
    return {key for column in columns for text in set(column.texts) for key in _keys_in(text)}


def _keys_in(text: str) -> set[str]:
    return {name_key(cells.name_and_score(each, is_bare=True)[0]) for each in cells.names(text)}


def _are_places(texts: Sequence[str]) -> bool:
    given = [cells.as_place(text) or 0 for text in texts]
    return min(given) == 1 and max(given) <= len(given)


def _is_score(text: str) -> bool:
    return not cells.is_blank(text) and cells.fits(cells.score, text)


def _is_place(text: str) -> bool:
    return bool(cells.as_place(text))


def _is_yes_or_no(text: str) -> bool:
    return cells.fits(cells.won, text)


def _most(column: Column, test: Callable[[str], object]) -> bool:
    """A slip in one cell is a fault of its row, and leaves the column's role alone."""
    passed = sum(count for text, count in Counter(column.texts).items() if test(text))
    return 0 < len(column.texts) <= 2 * passed


def _all(column: Column, test: Callable[[str], object]) -> bool:
    return bool(column.texts) and all(map(test, column.texts))
