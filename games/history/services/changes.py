"""A club's changes, as a mirror of its archive reads them.

A record changes with its result, and whoever changes that notes it. It also changes with its
players' names, which have many causes outside the club, such as a closed account. So the names
that have gone out are remembered, and each request looks for any that no longer holds.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from django.db import transaction
from django.utils.crypto import salted_hmac

from games.clubs.selectors import lock_club
from games.clubs.services.repairs import note_changes
from games.history.selectors.exports import marked_guests, seat_namer
from games.lib.snapshots import outside_snapshot
from games.matches.selectors.lookups import prefetch_seats
from games.matches.selectors.records import STAMP_COLUMNS, build_record, stored_events
from games.models import Change, Club, Match, MirroredName, Status

EVENTS_PER_PAGE = 10_000


def note_new_names(club: Club) -> None:
    if _outdated_names(club):
        with outside_snapshot(), transaction.atomic():
            outdated = _outdated_names(lock_club(club))
            MirroredName.objects.filter(pk__in=outdated).delete()
            theirs = club.matches.filter(seats__player__in=set(outdated.values()))
            note_changes(theirs.distinct())


def _outdated_names(club: Club) -> dict[int, int]:
    """Maps the id of each to its player's."""
    marked = marked_guests(club)
    given = club.mirrored_names.values_list("pk", "player", "player__username", "digest")
    return {
        pk: player
        for pk, player, name, digest in given
        if digest != _digest(marked.get(player, name))
    }


def entries_for(club: Club, changes: Sequence[Change]) -> list[dict[str, Any]]:
    """Gives each its record as it is now. Where the matches are long, it stops short."""
    named = Match.objects.filter(public_id__in={change.match for change in changes})
    held = named.defer("snapshot").prefetch_related(prefetch_seats())
    matches = {each.public_id: each for each in held if each.status == Status.FINISHED}
    sizes = (matches[c.match].last_event + 1 if c.match in matches else 0 for c in changes)
    before = accumulate(sizes, initial=0)
    page = [each for each, n in zip(changes, before, strict=False) if n < EVENTS_PER_PAGE]
    records = _records(club, {matches[each.match] for each in page if each.match in matches})
    return [{"id": c.number, "match": c.match, "record": records.get(c.match)} for c in page]


def _records(club: Club, matches: set[Match]) -> dict[str, dict[str, Any]]:
    if not matches:
        return {}
    name, events = seat_namer(club), stored_events(list(matches), *STAMP_COLUMNS)
    for match in matches:
        match.club = club
    records = {each.public_id: build_record(each, events[each.pk], name) for each in matches}
    people = {seat.player_id: name(seat) for each in matches for seat in each.seat_list}
    _remember(club, {(player, _digest(own)) for player, own in people.items() if player})
    return records


def _remember(club: Club, names: set[tuple[int, str]]) -> None:
    known = club.mirrored_names.filter(player__in={player for player, _ in names})
    if new := sorted(names - set(known.values_list("player", "digest"))):
        rows = [MirroredName(club=club, player_id=player, digest=own) for player, own in new]
        with outside_snapshot():
            MirroredName.objects.bulk_create(rows, ignore_conflicts=True)


def _digest(name: str) -> str:
    return salted_hmac("mirrored name", name).hexdigest()
