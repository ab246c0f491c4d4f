"""A seat resigns, comes back, or has seen the play so far. Each is safe to send twice."""

from django.db import transaction

from games.errors import Code, Refusal
from games.lib.snapshots import outside_snapshot
from games.matches.selectors.lookups import get_match, lock_own_match, require_seat, require_status
from games.matches.services.writer import MatchWriter
from games.models import EventSource, Match, Player, Seat, Status


@transaction.atomic
def resign_match(player: Player, match_id: str) -> Match:
    return resign_locked_match(player, get_match(player, match_id, lock=True))


def resign_locked_match(player: Player, match: Match) -> Match:
    """Does what ``resign_match`` does, for a match that is locked already."""
    seat, writer = require_seat(player, match), MatchWriter(match, player)
    if writer.position.presence[seat.number] != "resigned":
        require_status(match, Status.ACTIVE)
        writer.set_presence(seat, "resign", EventSource.PLAYER)
        writer.save()
    return match


@transaction.atomic
def return_to_match(player: Player, match_id: str) -> Match:
    match, seat = lock_own_match(player, match_id)
    require_status(match, Status.ACTIVE)
    writer = MatchWriter(match, player)
    require_not_resigned(writer, seat)
    if not writer.is_attended(seat):
        writer.set_presence(seat, "back", EventSource.PLAYER)
        seat.misses = 0
        writer.save()
    return match


def require_not_resigned(writer: MatchWriter, seat: Seat) -> None:
    if writer.position.presence[seat.number] == "resigned":
        raise Refusal(Code.RESIGNED, "You resigned, and that is final.")


def record_events_seen(match: Match, seat: Seat) -> None:
    """Records that the seat's page has shown every event so far, or else its offline result."""
    if seat.seen < (last := max(match.last_event, 0)):
        with outside_snapshot():
            Seat.objects.filter(pk=seat.pk, seen__lt=last).update(seen=last)
