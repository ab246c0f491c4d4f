"""The record of a match that is over, with every card face up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import orjson
from django.db.models import Prefetch, QuerySet, TextField
from django.db.models.functions import Cast

from games.errors import Code, Refusal
from games.models import Match, MatchEvent, Seat
from games.rules.record import FORMAT

STAMP_COLUMNS = ("at", "source")

SeatNamer = Callable[[Seat], str]


def record_of(match: Match) -> dict[str, Any]:
    if not match.is_over:
        raise Refusal(Code.MATCH_NOT_OVER, "The record shows every card, so it waits for the end.")
    return build_record(match, stored_events([match], *STAMP_COLUMNS)[match.pk], plain_name)


def stored_events(
    matches: Sequence[Match], *columns: str, first: int = 0
) -> dict[int, list[tuple[Any, ...]]]:
    """Maps each match's id to its events, face up and in order, each with these columns."""
    found: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    stored = MatchEvent.objects.filter(match__in=matches, n__gte=first).order_by("match_id", "n")
    # As text, decoded a match at a time, since the field's own decoding is slow for so many rows.
    rows = stored.values_list("match", Cast("data", TextField()), *columns)
    for match_id, own in groupby(rows, itemgetter(0)):
        _, texts, *more = zip(*own, strict=True)
        found[match_id] = list(zip(orjson.loads(f"[{','.join(texts)}]"), *more, strict=True))
    return found


def as_seat_lists(seats: QuerySet[Seat]) -> Any:
    """Makes a Prefetch that fills each match's ``seat_list``, with no queryset for each match."""
    return Prefetch("seats", seats, "seat_list")


def plain_name(seat: Seat) -> str:
    return seat.name or str(seat)


def build_record(
    match: Match, events: Iterable[tuple[Any, ...]], name: SeatNamer
) -> dict[str, Any]:
    seats = match.seat_list
    result = {"ranks": [seat.rank for seat in seats], "scores": [seat.score for seat in seats]}
    rare = {
        "other_id": match.other_id,
        "void_reason": match.void_reason,
        "played_on": match.is_offline_result and str(match.day),
        "table_result": match.is_offline_result and result,
    }
    return {
        "format": FORMAT,
        "id": match.record_id,
        "game": match.game,
        "rules": match.rules_version,
        "options": match.options,
        "rated": match.is_rated,
        "players": list(map(name, seats)),
        "started_at": match.started_at and match.started_at.isoformat(),
        "finished_at": match.finished_at and match.finished_at.isoformat(),
        **{key: value for key, value in rare.items() if value},
        "events": [
            {**event, "at": at.isoformat(), "source": source} for event, at, source in events
        ],
    }
