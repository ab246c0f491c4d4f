from collections.abc import Callable
from functools import cache

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.clubs.selectors import home_calendar
from games.matches.selectors.match_lists import count_waiting_on
from games.models import Player


def waiting_count(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """For the title of every page. A template that does not show it costs no query."""

    @cache
    def count() -> int:
        # A request that is refused early has no user.
        player = getattr(request, "user", None)
        return count_waiting_on(player) if isinstance(player, Player) else 0

    return {"waiting_count": count}


def calendar(request: HttpRequest) -> dict[str, object]:
    """For the day of a match that is in no club. Likewise, it is read only if one is shown."""
    return {"calendar": SimpleLazyObject(lambda: home_calendar(request.user))}
