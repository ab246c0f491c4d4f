"""Leaving a match that has started, and coming back. Both are safe to send twice."""

from django.db import transaction

from games.errors import Code, Refusal
from games.matches.selectors.lookups import get_match, lock_own_match, require_seat, require_status
from games.matches.services.writer import Table
from games.models import Match, Player, Seat, Source, Status


@transaction.atomic
def resign(player: Player, match_id: str) -> Match:
    return resign_from(player, get_match(player, match_id, lock=True))


def resign_from(player: Player, match: Match) -> Match:
    """The match is locked already."""
    seat, table = require_seat(player, match), Table(match, player)
    if table.position.presence[seat.number] != "resigned":
        require_status(match, Status.ACTIVE)
        table.mark(seat, "resign", Source.PLAYER)
        table.settle()
    return match


@transaction.atomic
def come_back(player: Player, match_id: str) -> Match:
    match, seat = lock_own_match(player, match_id)
    require_status(match, Status.ACTIVE)
    table = Table(match, player)
    require_not_resigned(table, seat)
    if not table.is_attended(seat):
        table.mark(seat, "back", Source.PLAYER)
        seat.misses = 0
        table.settle()
    return match


def require_not_resigned(table: Table, seat: Seat) -> None:
    if table.position.presence[seat.number] == "resigned":
        raise Refusal(Code.RESIGNED, "You resigned, and that is final.")


def note_seen(match: Match, seat: Seat) -> None:
    """The seat's page has shown everything so far."""
    if seat.seen < match.last_event:
        Seat.objects.filter(pk=seat.pk, seen__lt=match.last_event).update(seen=match.last_event)
