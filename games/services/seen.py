"""How far each seat's page has got, so that it can tell what is new."""

from games.models import Match, Seat


def note_seen(match: Match, seat: Seat) -> None:
    """The seat's page has shown everything so far."""
    if seat.seen < match.last_event:
        Seat.objects.filter(pk=seat.pk, seen__lt=match.last_event).update(seen=match.last_event)
