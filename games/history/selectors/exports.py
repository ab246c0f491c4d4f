"""Reads a club's whole history for export, in flat memory."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.clubs.selectors import GUEST_MARK
from games.matches.selectors.lookups import has_a_counted_result
from games.matches.selectors.match_lists import archived_in
from games.matches.selectors.records import (
    STAMP_COLUMNS,
    SeatNamer,
    as_seat_lists,
    build_record,
    plain_name,
    stored_events,
)
from games.models import Club, Match, Player, Seat
from games.names import MAX_NAME_LENGTH
from games.rules.registry import get_game

BATCH_SIZE = 50
RESULTS_AT_ONCE = 500


def archive_of(club: Club) -> Iterator[str]:
    """Yields the club's finished matches, oldest first, in pieces of whole lines."""
    name, seasons = seat_namer(club), _seasons_of(club)
    for batch in finished_batches(club):
        events = stored_events(batch, *STAMP_COLUMNS)
        records = [build_record(match, events[match.pk], name) for match in batch]
        if seasons:
            # On the first record, so that every line is still a record.
            records[0]["seasons"], seasons = seasons, []
        yield "".join(
            f"{json.dumps(each, ensure_ascii=False, separators=(',', ':'))}\n" for each in records
        )


def _seasons_of(club: Club) -> list[dict[str, str]]:
    return [
        {"name": each.name, "first_day": str(each.first_day), "last_day": str(each.last_day)}
        for each in club.seasons.order_by("first_day")
    ]


def finished_batches(club: Club, *wanted: Q) -> Iterator[list[Match]]:
    """With no more of each seat than a record names, since models are slow to make."""
    of_a_record = ("match", "number", "bot", "score", "rank", "player__username")
    seats = as_seat_lists(Seat.objects.select_related("player").only(*of_a_record))
    bare = archived_in(club).select_related(None).prefetch_related(None).defer("snapshot")
    for batch in _batches(bare.filter(*wanted).prefetch_related(seats), BATCH_SIZE):
        for match in batch:
            match.club = club
        yield batch


def _batches(matches: QuerySet[Match, Any], size: int) -> Iterator[list[Any]]:
    """Oldest first. Each is a query of its own, so that a slow reader holds nothing open."""
    matches = matches.order_by("finished_at", "id")
    batch = list(matches[:size])
    while batch:
        yield batch
        moment, last = batch[-1].finished_at, batch[-1].id
        later = matches.filter(finished_at__gte=moment).exclude(finished_at=moment, id__lte=last)
        batch = list(later[:size])


def seat_namer(club: Club) -> SeatNamer:
    marked = marked_guests(club)
    return lambda seat: marked.get(seat.player_id) or plain_name(seat)


def marked_guests(club: Club) -> dict[int | None, str]:
    """A guest who shares a name with an account is marked, or an import would make them one."""
    has_sat = Exists(Seat.objects.filter(player=OuterRef("pk"), match__club=club))
    namesakes = Player.objects.filter(has_sat, guest_of=None, name_key=OuterRef("name_key"))
    shared = club.guests.filter(Exists(namesakes), merged_into=None)
    return {g.pk: g.username[: MAX_NAME_LENGTH - len(GUEST_MARK)] + GUEST_MARK for g in shared}


def result_rows(club: Club) -> Iterator[list[object]]:
    """Yields the results that count, a row for each player, in a shape that can be imported."""
    yield ["Date", "Play", "Game", "Player", "Score", "Place", "Cardclub id"]
    marked = marked_guests(club)
    for number, (match, seats) in enumerate(_counting_results(club), start=1):
        day, title = club.day_of(match.finished_at), get_game(match.game).title
        for player, name, score, rank in seats:
            yield [day, number, title, marked.get(player, name), score, rank, match.record_id]


def _counting_results(club: Club) -> Iterator[tuple[Any, list[Any]]]:
    """In plain rows, since models take many times as long."""
    counting = club.matches.filter(has_a_counted_result())
    matches = counting.values_list("id", "finished_at", "game", "record_id", named=True)
    for batch in _batches(matches, RESULTS_AT_ONCE):
        seats = defaultdict(list)
        own = Seat.objects.filter(match__in=[match.id for match in batch])
        for match_id, *seat in own.values_list(
            "match", "player", "player__username", "score", "rank"
        ):
            seats[match_id].append(seat)
        yield from ((match, seats[match.id]) for match in batch)
