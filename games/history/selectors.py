"""Reads a club's imports, and its whole history for export, in flat memory."""

import json
from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from games.errors import Code, Refusal
from games.matches.selectors.match_lists import results_in
from games.matches.selectors.records import (
    STAMP_COLUMNS,
    SeatNamer,
    build_record,
    plain_name,
    stored_events,
)
from games.models import Club, Import, Match, Player, Seat
from games.names import MAX_NAME_LENGTH

BATCH_SIZE = 50
GUEST_MARK = " (guest)"


def archive_of(club: Club) -> Iterator[str]:
    """Yields the club's finished matches, oldest first, in pieces of whole lines."""
    name = seat_namer(club)
    for batch in finished_batches(club):
        events = stored_events(batch, *STAMP_COLUMNS)
        records = (build_record(match, events[match.pk], name) for match in batch)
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
        # An import knows a table result by its content, but a match with moves only by this.
        known_as = None if match.is_offline_result else match.record_id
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


def imports_of(club: Club) -> QuerySet[Import]:
    return club.imports.defer("preview").order_by("-id")


def get_import(club: Club, public_id: str) -> Import:
    found = club.imports.filter(public_id=public_id).first()
    if found is None:
        raise Refusal(Code.NOT_FOUND, "The club has no such import.")
    return found
