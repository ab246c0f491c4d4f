"""The page that steps through a match that is over, beside what hindsight makes of it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics import charts
from analytics.services.reviews import get_or_request_review
from games.errors import Code, Malformed, Refusal
from games.matches.selectors.boards import build_board
from games.matches.selectors.lookups import get_match, require_status
from games.matches.selectors.story import Story
from games.matches.views.detail import match_context
from games.models import Status
from games.web.helpers import int_from_query

FACE_UP = -1


@require_safe
def review_page(request: HttpRequest, id: str) -> HttpResponse:
    """Shows one turn or trick: the slider's `step`, or else the one that holds the event `at`."""
    match = get_match(request.user, id)
    require_status(match, Status.FINISHED, Status.ABANDONED)
    if match.last_event < 0:
        raise Refusal(Code.NO_REVIEW, "This match has no moves to step through.")
    asked = int_from_query(request, "seat", FACE_UP)
    if asked not in range(FACE_UP, len(match.seat_list)):
        raise Malformed("The match has no such seat.")
    seat = None if asked == FACE_UP else asked

    story = Story(match)
    step = int_from_query(request, "step", story.index_of(int_from_query(request, "at", 0)))
    step = min(max(step, 0), len(story.moments) - 1)
    moment = story.moments[step]
    findings = get_or_request_review(match) if match.status == Status.FINISHED else None
    context = match_context(request, match) | {
        "story": story,
        "step": step,
        "moment": moment,
        "previous": story.moments[max(step - 1, 0)],
        "next": story.moments[step : step + 2][-1],
        "seat": seat,
        "board": build_board(story, moment.still, seat, face_up=seat is None),
        "review": findings,
        "here": findings and _notes_on(findings, story, step),
    }
    if "position" in request.GET:
        return render(request, "analytics/_position.html", context)
    context["stops"] = stops = [each.n for each in story.moments]
    if findings:
        context["chart"] = charts.chances_chart(findings, story.presenter.names, stops)
    return render(request, "analytics/review.html", context)


def _notes_on(findings: dict[str, Any], story: Story, step: int) -> dict[str, Any]:
    first = story.moments[step - 1].n + 1 if step else 0
    events = range(first, story.moments[step].n + 1)
    lists = ((kind, found) for kind, found in findings.items() if isinstance(found, list))
    notes = {kind: [note for note in found if note.get("n") in events] for kind, found in lists}
    return {**notes, **findings["events"][events[-1]]}
