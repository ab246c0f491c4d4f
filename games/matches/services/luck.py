"""What a match leaves to luck: its chance events, and its bots' choices."""

from collections.abc import Callable

from games.models import DailyDraw, Match
from games.models.fields import digest_of
from games.rules.position import Position
from games.rules.protocol import Event
from games.rules.registry import duplicate_of


def drawn(match: Match, position: Position, seat: int | None, draw: Callable[[], Event]) -> Event:
    """Draws for a bot's seat, or for chance. A daily deal does so once, for all its matches."""
    if match.daily_id is None:
        return draw()
    key = digest_of([seat, duplicate_of(match.game).position(position.state)])
    shared, _ = DailyDraw.objects.get_or_create({"outcome": draw}, deal_id=match.daily_id, key=key)
    return dict(shared.outcome)
