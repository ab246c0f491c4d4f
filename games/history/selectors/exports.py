"""Reads a club's whole history for export, in flat memory."""

import json
from collections.abc import Iterator

from django.db.models import Q

from games.clubs.selectors import GUEST_MARK
from games.matches.selectors.match_lists import results_in
from games.matches.selectors.records import (
    STAMP_COLUMNS,
    SeatNamer,
    build_record,
    plain_name,
    stored_events,
)
from games.models import Club, Match, Player, Seat
from games.names import MAX_NAME_LENGTH

BATCH_SIZE = 50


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
    """Each batch is a query of its own, so that a slow reader holds nothing open."""
    matches = results_in(club).filter(*wanted).defer("snapshot").order_by("finished_at", "id")
    batch = list(matches[:BATCH_SIZE])
    while batch:
        yield batch
        moment, last = batch[-1].finished_at, batch[-1].pk
        later = matches.filter(finished_at__gte=moment).exclude(finished_at=moment, id__lte=last)
        batch = list(later[:BATCH_SIZE])


def seat_namer(club: Club) -> SeatNamer:
    """A guest who shares a name with an account is marked, or an import would make them one."""
    guests = club.guests.filter(merged_into=None).values("name_key")
    namesakes = Player.objects.filter(guest_of=None, name_key__in=guests, seats__match__club=club)
    shared = set(namesakes.values_list("name_key", flat=True).distinct())

    def name(seat: Seat) -> str:
        if seat.player and seat.player.is_guest and seat.player.name_key in shared:
            return seat.player.username[: MAX_NAME_LENGTH - len(GUEST_MARK)] + GUEST_MARK
        return plain_name(seat)

    return name


def result_rows(club: Club) -> Iterator[list[object]]:
    """Yields the results that count, a row for each player, in a shape that can be imported."""
    yield ["Date", "Play", "Game", "Player", "Score", "Place", "Cardclub id"]
    name = seat_namer(club)
    matches = (match for batch in finished_batches(club) for match in batch)
    for number, match in enumerate((match for match in matches if match.counts), start=1):
        for seat in match.seat_list:
            placing = [name(seat), seat.score, seat.rank]
            yield [match.day, number, match.rules.title, *placing, match.record_id]
