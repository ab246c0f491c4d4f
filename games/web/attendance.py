"""Notes who is here, since a live match starts only when all its players are."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from games.lib.snapshots import outside_snapshot
from games.models import Match, Seat
from games.web.long_polling import MAX_SECONDS


def note_attendance(request: HttpRequest, wait: float = 0, *, only: Match | None = None) -> None:
    """For a read that would show a match starting. Its sender is here for as long as it waits."""
    if request.user.pk is None:
        return
    until = timezone.now() + timedelta(seconds=min(wait, MAX_SECONDS)) + Seat.HERE_FOR
    # SQLite uses a partial index only for a query that repeats its condition.
    own = Seat.objects.filter(player=request.user.pk, here_until__isnull=False)
    own = own.filter(match=only) if only else own
    if (stale := own.filter(here_until__lt=until - Seat.HERE_FOR / 3)).exists():
        with outside_snapshot():
            stale.update(here_until=until)
