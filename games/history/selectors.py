"""Matches that are over, as records: one, or a whole club's in flat memory."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from games.errors import Code, Refusal
from games.matches.selectors.match_lists import results_in
from games.models import Club, Match, MatchEvent, Player, Seat
from games.names import MAX_NAME_LENGTH
from games.rules.record import FORMAT

BATCH_SIZE = 50
GUEST_MARK = " (guest)"
STAMP = ("at", "source")

Namer = Callable[[Seat], str]


def record_of(match: Match) -> dict[str, Any]:
    if not match.is_over:
        raise Refusal(Code.MATCH_NOT_OVER, "The record shows every card, so it waits for the end.")
    return _record(match, stored_events([match], *STAMP)[match.pk], _plain_name)


def stored_events(matches: Sequence[Match], *columns: str) -> dict[int, list[tuple[Any, ...]]]:
    """By match id, each event in order, with these columns after it. Nothing in it is hidden."""
    found = defaultdict(list)
    rows = MatchEvent.objects.filter(match__in=matches).order_by("match_id", "n")
    # As text, since the field's own decoding is slow for so many rows.
    for match_id, text, *more in rows.values_list("match", Cast("data", TextField()), *columns):
        found[match_id].append((orjson.loads(text), *more))
    return found


def archive_of(club: Club) -> Iterator[str]:
    """The club's finished matches, oldest first, in pieces of whole lines."""
    name = namer_for(club)
    for batch in finished_batches(club):
        events = stored_events(batch, *STAMP)
        records = (_record(match, events[match.pk], name) for match in batch)
        yield "".join(
            f"{json.dumps(each, ensure_ascii=False, separators=(',', ':'))}\n" for each in records
        )


def finished_batches(club: Club) -> Iterator[list[Match]]:
    """Each batch is a query of its own, so that a slow reader holds nothing open."""
    matches = results_in(club).defer("snapshot").order_by("finished_at", "id")
    batch = list(matches[:BATCH_SIZE])
    while batch:
        yield batch
        moment, last = batch[-1].finished_at, batch[-1].pk
        later = matches.filter(finished_at__gte=moment).exclude(finished_at=moment, id__lte=last)
        batch = list(later[:BATCH_SIZE])


def namer_for(club: Club) -> Namer:
    """A guest who shares a name with an account is marked, or an import would make them one."""
    guests = club.guests.filter(merged_into=None).values("name_key")
    namesakes = Player.objects.filter(guest_of=None, name_key__in=guests, seats__match__club=club)
    shared = set(namesakes.values_list("name_key", flat=True).distinct())

    def name(seat: Seat) -> str:
        if seat.player and seat.player.is_guest and seat.player.name_key in shared:
            return seat.player.username[: MAX_NAME_LENGTH - len(GUEST_MARK)] + GUEST_MARK
        return _plain_name(seat)

    return name


def _plain_name(seat: Seat) -> str:
    return seat.name or str(seat)


def _record(match: Match, events: Iterable[tuple[Any, ...]], name: Namer) -> dict[str, Any]:
    seats = match.seat_list
    result = {"ranks": [seat.rank for seat in seats], "scores": [seat.score for seat in seats]}
    rare = {
        "other_id": match.other_id,
        "void_reason": match.void_reason,
        "table_result": match.is_table_result and result,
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


def result_rows(club: Club) -> Iterator[list[object]]:
    """The results that count, with a row for each player, in a shape that can be imported."""
    yield ["Date", "Play", "Game", "Player", "Score", "Place", "Cardclub id"]
    name = namer_for(club)
    matches = (match for batch in finished_batches(club) for match in batch)
    for number, match in enumerate((match for match in matches if match.counts), start=1):
        # An import knows a table result by its content, but a match with moves only by this.
        known_as = None if match.is_table_result else match.record_id
        for seat in match.seat_list:
            yield [
                match.day,
                number,
                match.rules.title,
                name(seat),
                seat.score,
                seat.rank,
                known_as,
            ]


def known_ids(club: Club, ids: Sequence[str]) -> set[str]:
    by_id = club.matches.filter(record_id__in=ids).values_list("record_id", flat=True)
    return set(by_id.union(club.matches.filter(other_id__in=ids).values_list("other_id")))
