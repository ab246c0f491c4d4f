"""Finds the columns whose headings are players, and says what the cells under them hold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from games.history.formats.results import cells
from games.history.formats.results.columns import Column, Columns, name_keys_in
from games.history.formats.results.headings import could_be_a_name, split_heading
from games.history.formats.results.ranking import Score
from games.history.formats.results.roles import NAMES, OUTCOMES, Role, RoleKind
from games.history.formats.results.sheets import Row
from games.names import name_key
from games.rules.protocol import Game
from games.rules.words import listed

# Fewer rows than this can fall into a pattern by chance.
ROWS_FOR_A_PATTERN = 3
WAYS_TO_SUM_UP = 4

GameRows = Sequence[tuple[Game[Any], Row]]


def find_players(columns: Columns, rows: GameRows) -> None:
    told = columns.of(*OUTCOMES)
    found = [each for each in columns.proposed(None) if _could_be_a_player(each)]
    headings = {name_key(split_heading(each.heading)[0]) for each in told + found}
    named = [each for each in columns.of(*NAMES) if each.texts and each.kind is not RoleKind.WINNER]
    if len(told + found) < 2 or (named and headings.isdisjoint(name_keys_in(named))):
        return
    players = _without_odd_numbers(_without_odd_headings([c for c in found if c.texts]), rows)
    has_ranks = bool(columns.of(RoleKind.WINNER, RoleKind.NTH))
    marks = _kind_of_marks([each for each in players if not each.most(cells.is_score)], has_ranks)
    for column in players:
        kind = split_heading(column.heading)[1]
        if column.most(cells.is_score):
            # What is said of one player's column holds for them all.
            kind = kind or (told[0].kind if told else RoleKind.SCORE)
        kind = kind or (told[0].kind if told else marks)
        column.role = kind and Role(kind)
    scored = [c for c in players if c.kind is RoleKind.SCORE and not split_heading(c.heading)[1]]
    if not told:
        _doubt_scores(scored, rows)


def _could_be_a_player(column: Column) -> bool:
    holds_outcomes = not column.texts or column.most(
        lambda text: cells.is_score(text) or cells.as_place(text) or cells.is_yes_or_no(text)
    )
    return holds_outcomes and could_be_a_name(split_heading(column.heading)[0])


def _without_odd_headings(found: Sequence[Column]) -> list[Column]:
    """Among "Ada" and "Bo", leaves out "Extra points" and "Ada so far"."""
    is_bare = {each.index: split_heading(each.heading)[1] is None for each in found}
    forms, keys = Counter(is_bare.values()), {name_key(each.heading) for each in found}
    return [
        each
        for each in found
        if 2 * forms[is_bare[each.index]] > len(found)
        and not (" " in each.heading and name_key(each.heading.split()[0]) in keys)
    ]


def _without_odd_numbers(found: Sequence[Column], rows: GameRows) -> list[Column]:
    """Leaves out a column that counts the rows, sums up the others, or holds no likely score."""
    indexes = {each.index for each in found}
    unusual: Counter[int] = Counter()
    for game, row in rows:
        for index, number in (
            cells.numbers_in(row.cells, indexes).items() if game.usual_scores else ()
        ):
            unusual[index] += -1 if int(number) in (game.usual_scores or ()) else 1
    has_usual = any(count < 0 for count in unusual.values())
    counting = [str(n + 1) for n in range(len(rows))] if len(rows) > ROWS_FOR_A_PATTERN else None
    kept = [
        each
        for each in found
        if not (has_usual and unusual[each.index] > 0) and each.texts != counting
    ]
    for _ in range(WAYS_TO_SUM_UP):
        numbers = (cells.numbers_in(row.cells, indexes) for _, row in rows)
        if len(kept) > 2 and _sums_up(kept[-1].index, numbers):
            kept.pop()
    return kept


def _sums_up(index: int, numbers: Iterable[dict[int, Score]]) -> bool:
    """Says whether a column is always the sum, the most, the least or the range of those before."""
    fitting, compared = set(range(WAYS_TO_SUM_UP)), 0
    for row in numbers:
        if index in row and len(others := [row[each] for each in row if each < index]) > 1:
            ways = (sum(others), max(others), min(others), max(others) - min(others))
            compared += 1
            if not (fitting := {way for way in fitting if ways[way] == row[index]}):
                return False
    return compared > 1


def _kind_of_marks(marked: Sequence[Column], has_ranks: bool) -> RoleKind | None:
    """A tick or a yes may mean that someone won, or only that they came."""
    texts = {text.lower() for column in marked for text in column.texts}
    if all(cells.is_draw(text) or text in cells.WORDS_FOR_WINNING for text in texts):
        return RoleKind.WON
    if all(column.most(cells.as_place) for column in marked):
        return RoleKind.PLACE
    is_attendance = has_ranks and texts.isdisjoint(cells.WORDS_FOR_WINNING)
    return RoleKind.PLAYED if is_attendance else None


def _doubt_scores(scored: Sequence[Column], rows: GameRows) -> None:
    """Numbers under names may be places, or 1 for a win, and would then rank the wrong way up."""
    indexes = {each.index for each in scored}
    filled, like_flags, like_places = 0, 0, []
    for game, row in rows:
        if len(given := [*cells.numbers_in(row.cells, indexes).values()]) > 1:
            filled, like_flags = filled + 1, like_flags + ({*given} == {0, 1})
            if _are_places(given):
                like_places.append((game, row))
    doubt = ""
    if misread := [row for game, row in like_places if not game.low_score_wins]:
        doubt = f"places or scores? In row {misread[0].number} they look like places."
    elif like_flags == filled >= ROWS_FOR_A_PATTERN:
        doubt = "scores, or a 1 for whoever won?"
    under = listed(f"“{column.label}”" for column in scored[:8]) if doubt else ""
    for column in scored:
        if doubt:
            column.role, column.doubt = None, f"Are the numbers under {under} {doubt}"
        elif filled and len(like_places) == filled:
            column.role = Role(RoleKind.PLACE)


def _are_places(given: Sequence[Score]) -> bool:
    return min(given) == 1 and max(given) <= len(given)
