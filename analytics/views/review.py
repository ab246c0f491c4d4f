"""Stepping through a match that is over, beside what hindsight makes of it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics import charts
from analytics.services.reviews import get_or_request_review
from games.errors import Code, Malformed, Refusal
from games.matches.selectors import boards
from games.matches.selectors.lookups import get_match, require_status
from games.matches.views.detail import match_context
from games.models import Status
from games.rules.record import position_after
from games.web.helpers import int_from_query

FACE_UP = -1


@require_safe
def review_page(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    require_status(match, Status.FINISHED, Status.ABANDONED)
    if match.last_event < 0:
        raise Refusal(Code.NO_REVIEW, "This match has no moves to step through.")
    context = match_context(request, match)
    view = context["view"]
    at = min(max(int_from_query(request, "at", 0), 0), match.last_event)
    if (asked := int_from_query(request, "seat", FACE_UP)) not in range(FACE_UP, len(view.seats)):
        raise Malformed("The match has no such seat.")
    seat = None if asked == FACE_UP else asked

    # One step needs only the events that lead to it.
    is_step = "position" in request.GET
    events = view.events(limit=at + 1 if is_step else None)
    told = events if seat is None else view.events_as_seen_by(seat, len(events))
    story = boards.build_story(view, told)
    position = position_after(match.opening, events[: at + 1])
    findings = get_or_request_review(match) if match.status == Status.FINISHED else None
    context |= {
        "at": at,
        "seat": seat,
        "board": boards.build_board(match, position, seat, face_up=seat is None),
        "story": story,
        "review": findings,
        "here": findings and _notes_at(findings, at),
    }
    if is_step:
        return render(request, "analytics/_position.html", context)
    if findings:
        context["chart"] = charts.chances_chart(findings, [str(each) for each in view.seats])
    return render(request, "analytics/review.html", context)


def _notes_at(findings: dict[str, Any], n: int) -> dict[str, Any]:
    lists = ((kind, found) for kind, found in findings.items() if isinstance(found, list))
    notes = {kind: [note for note in found if note.get("n") == n] for kind, found in lists}
    return {**notes, **findings["events"][n]}
