"""Reads who played and how they fared from a play's rows, by the roles of their columns."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from games.errors import Malformed
from games.history.formats.results import cells
from games.history.formats.results.ranking import LAST_PLACE, Placing, rank, with_whole_places
from games.history.formats.results.spreadsheets.columns import Column, Columns
from games.history.formats.results.spreadsheets.headings import role_of_heading
from games.history.formats.results.spreadsheets.roles import NAMES, OUTCOMES, RoleKind
from games.history.formats.results.spreadsheets.sheets import Row
from games.names import name_key
from games.rules.protocol import Game

DRAW = ""
"""Stands for the winner's name in a play that was drawn."""
_PLACED = (RoleKind.NTH, RoleKind.LAST, RoleKind.OTHERS)
_ROSTERS = (RoleKind.PLAYER, RoleKind.SEAT, RoleKind.PLAYERS, *OUTCOMES)


class Mention(NamedTuple):
    """What one column says of one player."""

    kind: RoleKind | None
    placing: Placing


class MentionReader:
    def __init__(self, columns: Columns, known_names: Container[str]) -> None:
        self._known = known_names
        self._player = columns.index(RoleKind.PLAYER)
        self._outcomes, self._names = columns.of(*OUTCOMES), columns.of(*NAMES)
        self._read = {each.index for each in columns if each.kind is not RoleKind.IGNORE}
        self._seats = columns.seats
        self._of_seats = columns.of(RoleKind.SEAT_SCORE, RoleKind.SEAT_PLACE)
        self._headed = {each.index: each.whose for each in self._outcomes}
        self._headed_keys = set(map(name_key, self._headed.values()))

    def read(self, row: Row) -> list[Mention]:
        for index, cell in enumerate(row.cells):
            if cell and index in self._read:
                cells.require_value(cell)
        listed = self._with_scores({c.index: self._names_in(c, row) for c in self._names})
        for column in self._of_seats:
            if column.role and not cells.is_blank(text := row.cell(column.index)):
                seat = self._seats[column.role.n]
                listed[seat.index] = _with_outcome(listed[seat.index], seat, column, text)
        mentions = [
            Mention(c.kind, _placed(each, c)) for c in self._names for each in listed[c.index]
        ]
        # Someone with a column of their own played, if they are named, though it is empty.
        named = [each.placing.name for each in mentions]
        headed = [Placing(name) for name in named if name_key(name) in self._headed_keys]
        if self._player is not None:
            own = Placing(cells.name(row.cell(self._player)))
            for column in self._outcomes:
                own = own._replace(**_outcome(column, row.cell(column.index)))
            return [Mention(RoleKind.PLAYER, own), *mentions]
        for column in takewhile(lambda each: each.index < len(row.cells), self._outcomes):
            text = row.cell(column.index)
            if cells.won(text) if column.kind is RoleKind.PLAYED else not cells.is_blank(text):
                headed.append(Placing(self._headed[column.index], **_outcome(column, text)))
        return [*(Mention(RoleKind.SCORE, each) for each in headed), *mentions]

    def _names_in(self, column: Column, row: Row) -> list[str]:
        if not (text := row.cell(column.index)):
            return []
        if column.kind is RoleKind.WINNER and not self._is_someone(text, row):
            if cells.is_draw(text):
                return [DRAW]
            if seat := self._seat_named(text):
                return self._names_in(seat, row)
            text = re.sub(" (?:won|wins)$", "", cells.without_draw(text))
        elif column.kind in _PLACED and name_key(text) not in self._known:
            # "Bo & Cy (tie)" says no more than "Bo & Cy".
            text = text if len(cells.names(rest := cells.without_draw(text))) == 1 else rest
        names = []
        for name in cells.names(text, self._known):
            if name_key(name) in self._known or f"'{name}" in text:
                names.append(name)
            elif not cells.names_nobody(name):
                cells.require_plain_name(name)
                names.append(name)
        return names

    def _is_someone(self, text: str, row: Row) -> bool:
        """A player can be called Tie, or 2."""
        seated = (cells.names(row.cell(c.index)) for c in self._names if c.kind in _ROSTERS)
        keys = {name_key(name) for names in seated for name in names}
        return name_key(text) in keys or name_key(text) in self._headed_keys

    def _seat_named(self, text: str) -> Column | None:
        """A winner can be given as "Player 2", or as "2"."""
        role = role_of_heading(text)
        is_seat = role and (role.kind is RoleKind.SEAT or text.isdigit())
        seat = self._seats.get(role.n) if role and is_seat else None
        return seat if seat and seat.kind is RoleKind.SEAT else None

    def _with_scores(self, listed: dict[int, list[str]]) -> dict[int, list[Placing]]:
        """A bare number, as in "Guest 1", is a score only if everyone in the row has one."""
        texts = {text for names in listed.values() for text in names if text != DRAW}
        read = [cells.name_and_score(text, is_bare=True) for text in texts]
        scored = {name_key(name) for name, score in read if score is not None}
        is_bare = len(scored) > 1 and scored == {name_key(name) for name, _ in read}

        def placing(text: str) -> Placing:
            if name_key(text) in self._known:
                return Placing(text)
            name, score = cells.name_and_score(text, is_bare=is_bare)
            return Placing(name, score=score)

        return {index: list(map(placing, names)) for index, names in listed.items()}


def _outcome(column: Column, text: str) -> dict[str, Any]:
    if column.kind is RoleKind.PLAYED:
        return {}
    if column.kind in (RoleKind.SCORE, RoleKind.SEAT_SCORE):
        return {"score": cells.score(text)}
    return {"won": cells.won(text)} if column.kind is RoleKind.WON else {"place": cells.place(text)}


def _with_outcome(seated: list[Placing], seat: Column, column: Column, text: str) -> list[Placing]:
    if not seated and text.strip("0"):
        raise Malformed(f"“{column.label}” is filled in, but “{seat.label}” names nobody.")
    parts = [part.strip() for part in re.split("[/,;&]", text)]
    if len(parts) != len(seated):
        if len(seated) > 1 and seat.kind in (RoleKind.PLAYERS, RoleKind.OTHERS):
            raise Malformed(f"“{column.label}” needs a number for each name in “{seat.label}”.")
        parts = [text] * len(seated)
    return [p._replace(**_outcome(column, part)) for p, part in zip(seated, parts, strict=True)]


def _placed(placing: Placing, column: Column) -> Placing:
    if column.role and column.kind is RoleKind.NTH:
        return placing._replace(place=column.role.n)
    if column.kind is RoleKind.LAST:
        return placing._replace(place=LAST_PLACE)
    return placing._replace(won=column.kind is RoleKind.WINNER)


def placings_of(game: Game[Any], mentions: Sequence[Mention]) -> list[Placing]:
    """Joins what the columns say of each player."""
    is_draw = any(kind is RoleKind.WINNER and each.name == DRAW for kind, each in mentions)
    by_name: dict[str, list[Mention]] = {}
    for mention in mentions:
        if not (mention.kind is RoleKind.WINNER and mention.placing.name == DRAW):
            by_name.setdefault(name_key(mention.placing.name), []).append(mention)
    if any(mention.kind in _ROSTERS for mention in mentions):
        _require_on_roster(by_name.values())
    named = {name_key(each.name) for kind, each in mentions if kind is RoleKind.WINNER} - {DRAW}
    for _, each in mentions:
        if named and each.won and each.name and name_key(each.name) not in named:
            raise Malformed(
                f"“{each.name[:40]}” is marked as winning, but is not the named winner."
            )
    placings = with_whole_places(list(_joined(by_name.values())))
    return _drawn(game, placings) if is_draw else placings


def _require_on_roster(people: Iterable[list[Mention]]) -> None:
    """Or a slip in a winner's name would add a player."""
    for mentions in people:
        if not any(mention.kind in (*_ROSTERS, RoleKind.OTHERS) for mention in mentions):
            raise Malformed(f"“{mentions[0].placing.name[:40]}” is not among those who played.")


def _joined(people: Iterable[list[Mention]]) -> Iterator[Placing]:
    for mentions in people:
        said = [mention.placing for mention in mentions]
        name = said[0].name
        seats = [kind for kind, _ in mentions if kind not in (RoleKind.SCORE, RoleKind.WINNER)]
        given = {each.place for each in said} - {None} or {None}
        scores = {each.score for each in said} - {None} or {None}
        # "3rd" and "Last" can name the same player.
        given = given - {LAST_PLACE} or given
        if len(set(seats)) < len(seats) or len(given) > 1 or len(scores) > 1:
            raise Malformed(f"“{name[:40]}” is there twice: give two people different names.")
        yield Placing(name, given.pop(), scores.pop(), any(each.won for each in said))


def _drawn(game: Game[Any], placings: list[Placing]) -> list[Placing]:
    """With nothing to say who shared first place, everyone did."""
    if not any(each.place or each.score for each in placings):
        return [each._replace(won=True) for each in placings]
    if rank(game, placings).count(1) < 2:
        raise Malformed("It is called a draw, but one player is ahead: correct one or the other.")
    return placings
