"""Every move of the matches that count, as CSV for an analyst, in flat memory."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from operator import getitem
from typing import Any

from django.db.models import Q

from analytics.scopes.selectors import Scope
from analytics.shared.registry import analytics_of
from games.history.selectors.exports import finished_batches, seat_namer
from games.lib import spreadsheets
from games.matches.selectors.records import SeatNamer, stored_events
from games.models import Match
from games.rules.position import PRESENCE_AFTER
from games.rules.record import retrace

OF_A_MOVE = ("type", "source", "choices")
COLUMNS = ("match", "date", "players", "n", "seat", "player", "rank", *OF_A_MOVE)
CELLS_REMEMBERED = 10_000


class _Column(dict[Hashable, str]):
    """Each value as a cell. A column repeats a few values, so each is escaped only once."""

    def __missing__(self, value: Hashable) -> str:
        if len(self) >= CELLS_REMEMBERED:
            self.clear()
        text = " ".join(map(str, value)) if isinstance(value, tuple) else value
        cell = self[value] = _as_cells(text)
        return cell


def _as_cells(*values: object) -> str:
    # With one more, since an empty cell that is alone in its row is quoted.
    (line,) = spreadsheets.as_csv([[*values, None]])
    return line.removesuffix(",\r\n")


def moves_csv(scope: Scope) -> Iterator[str]:
    yield from spreadsheets.as_csv([[*COLUMNS, *analytics_of(scope.game).move_columns]])
    lines = _lines(scope)
    while piece := "".join(islice(lines, spreadsheets.ROWS_AT_ONCE)):
        yield piece


def _lines(scope: Scope) -> Iterator[str]:
    columns = [_Column() for _ in (*OF_A_MOVE, *analytics_of(scope.game).move_columns)]
    name, wanted = seat_namer(scope.club), Q(game=scope.game, last_event__gte=0)
    if scope.season:
        wanted &= scope.season.finished_within
    for batch in finished_batches(scope.club, wanted):
        matches = [match for match in batch if _is_in(scope, match)]
        events = stored_events(matches, "source")
        for match in matches:
            yield from _lines_of(match, events[match.pk], scope, name, columns)


def _is_in(scope: Scope, match: Match) -> bool:
    players = [seat.player for seat in match.seat_list]
    return (
        match.counts
        and scope.table_size in (None, len(players))
        and scope.player in (None, *players)
    )


def _lines_of(
    match: Match,
    rows: Sequence[tuple[Any, ...]],
    scope: Scope,
    name: SeatNamer,
    columns: Sequence[_Column],
) -> Iterator[str]:
    game, seats = match.rules, match.seat_list
    steps = retrace(match.opening, [event for event, _ in rows])
    described = analytics_of(match.game).describe_moves(steps)
    of_match = _as_cells(match.public_id, match.day, len(seats))
    of_seats = {
        seat.number: _as_cells(seat.number, name(seat), seat.rank)
        for seat in seats
        if scope.player in (None, seat.player)
    }
    for n, (event, source) in enumerate(rows):
        seat, kind = event.get("seat"), event["type"]
        if seat in of_seats and kind not in PRESENCE_AFTER:
            choices = game.count_legal(steps[n].before.state, seat)
            of_move = ",".join(map(getitem, columns, (kind, source, choices, *described[n])))
            yield f"{of_match},{n},{of_seats[seat]},{of_move}\r\n"
