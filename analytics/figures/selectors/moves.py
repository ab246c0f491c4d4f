"""Every move of the matches that count, as rows for an analyst, in flat memory."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q

from analytics.scopes.selectors import Scope
from analytics.shared.registry import analytics_of
from games.history.selectors.exports import finished_batches, seat_namer
from games.matches.selectors.records import SeatNamer, stored_events
from games.models import Match
from games.rules.position import PRESENCE_AFTER
from games.rules.record import replay

COLUMNS = ("match", "date", "players", "n", "seat", "player", "rank", "type", "source", "choices")


def move_rows(scope: Scope) -> Iterator[Sequence[object]]:
    yield [*COLUMNS, *analytics_of(scope.game).move_columns]
    name, wanted = seat_namer(scope.club), Q(game=scope.game, last_event__gte=0)
    if scope.season:
        wanted &= scope.season.finished_within
    for batch in finished_batches(scope.club, wanted):
        matches = [match for match in batch if _is_in(scope, match)]
        events = stored_events(matches, "source")
        for match in matches:
            yield from _moves_of(match, events[match.pk], scope, name)


def _is_in(scope: Scope, match: Match) -> bool:
    players = [seat.player for seat in match.seat_list]
    return (
        match.counts
        and scope.table_size in (None, len(players))
        and scope.player in (None, *players)
    )


def _moves_of(
    match: Match, events: Sequence[tuple[Any, ...]], scope: Scope, name: SeatNamer
) -> Iterator[Sequence[object]]:
    facts, seats = analytics_of(match.game), match.seat_list
    steps = list(replay(match.opening, (event for event, _ in events)))
    of_match = (match.public_id, match.day, len(seats))
    for n, (before, event, _) in enumerate(steps):
        if "seat" not in event or event["type"] in PRESENCE_AFTER:
            continue
        seat = seats[event["seat"]]
        if scope.player in (None, seat.player):
            of_move = (event["type"], events[n][1], len(before.legal(seat.number)))
            described = facts.describe_move(steps, n)
            cells = (_cell(described[column]) for column in facts.move_columns)
            yield (*of_match, n, seat.number, name(seat), seat.rank, *of_move, *cells)


def _cell(value: object) -> object:
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else value
