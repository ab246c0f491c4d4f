"""A match's page: the table while it runs, and every move once it is over."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.errors import Malformed
from games.rules.record import position_after
from games.selectors import boards
from games.selectors.clubs import is_organiser
from games.selectors.matches import get_match
from games.selectors.seat_views import SeatView

RECENT_EVENTS = 12


@require_safe
def match_page(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    view = SeatView(match, request.user)
    context: dict[str, Any] = {"match": match, "club": match.club, "view": view}
    context["can_void"] = match.club and view.result and is_organiser(request.user, match.club)
    if (position := match.position) is None:
        return render(request, "games/match.html", context)
    if not match.is_over:
        recent = view.events(after=match.last_event - RECENT_EVENTS)
        context["board"] = boards.board(match, position, view.seat)
        context["story"] = boards.story(view, recent)[::-1]
        return render(request, "games/match.html", context)
    at = _asked_event(request, match.last_event)
    events = view.events()
    position = position_after(match.opening, events[: at + 1])
    context |= {
        "at": at,
        "board": boards.board(match, position, None, face_up=True),
        "story": boards.story(view, events),
    }
    return render(request, "games/replay.html", context)


def _asked_event(request: HttpRequest, last: int) -> int:
    try:
        return min(max(int(request.GET.get("at", 0)), 0), last)
    except ValueError:
        raise Malformed(f"The position must be a number from 0 to {last}.") from None
