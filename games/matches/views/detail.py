"""A match's page: its lobby while it is open, and then its board."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs.selectors import is_organiser, membership_of
from games.matches.selectors import boards, lookups, match_lists
from games.matches.selectors.seat_views import SeatView
from games.matches.services.presence import record_events_seen
from games.models import Match, Player, Status
from games.web.helpers import int_from_query

# For this long a finished match's page keeps looking out for an offer of a rematch.
REMATCH_WATCH = timedelta(minutes=10)


def match_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    is_finished = match.status == Status.FINISHED
    return {
        "match": match,
        "club": match.club,
        "view": SeatView(match, request.user),
        "own": lookups.seat_of(request.user, match),
        "can_repair": is_finished and match.club and is_organiser(request.user, match.club),
    }


# Never cached, so that the back button cannot bring back the moves of an earlier turn.
@never_cache
@require_safe
def match_page(request: HttpRequest, id: str) -> HttpResponse:
    match = lookups.get_match(request.user, id)
    context = match_context(request, match)
    view, own = context["view"], context["own"]
    if isinstance(request.user, Player):
        context["next_match"] = (
            match_lists.matches_waiting_on(request.user).exclude(pk=match.pk).first()
        )
    if match.is_offline_result:
        return render(request, "matches/offline_result.html", context)
    if (position := match.position) is None:
        context["may_sit"] = not match.club or membership_of(request.user, match.club)
        context["has_open_seat"] = any(seat.name is None for seat in view.seats)
        context["can_start"] = sum(view.joined) in match.rules.seats
        return render(request, "matches/lobby.html", context)

    # A page that updates itself says where its story began, so that unread lines stay.
    seen = int_from_query(request, "since", own.seen if own else match.last_event)
    context |= {
        "board": boards.build_board(match, position, view.seat, face_up=match.is_over),
        "story": boards.recent_story(view, seen),
        "seen": seen,
        "has_just_ended": match.finished_at and timezone.now() - match.finished_at < REMATCH_WATCH,
    }
    if own:
        record_events_seen(match, own)
    return render(request, "matches/play.html", context)
