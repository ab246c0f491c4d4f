"""The page that steps through a match that is over, beside what the coach makes of it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.ratings.views import result_ratings
from analytics.reviews.charts import chances_chart
from analytics.reviews.selectors import explorer_links
from analytics.reviews.services.reviews import review_or_failure
from analytics.reviews.views.verdicts import ending, what_decided
from analytics.shared.registry import analytics_of
from games.errors import Code, Malformed, Refusal
from games.matches.selectors.boards import build_board
from games.matches.selectors.lookups import get_match, require_status
from games.matches.selectors.seat_views import SeatView
from games.matches.selectors.story import Story, shared_story
from games.matches.views.detail import match_context, what_next
from games.models import Match, Status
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
    if (seat := None if asked == FACE_UP else asked) is not None:
        _require_seat(match, seat)

    story = shared_story(match)
    step = int_from_query(request, "step", story.index_of(int_from_query(request, "at", 0)))
    step = min(max(step, 0), len(story.moments) - 1)
    moment = story.moments[step]
    findings, failure = review_or_failure(match)
    context = match_context(request, match)
    nearest = context["view"].seat if seat is None else seat
    context |= {
        "story": story,
        "step": step,
        "moment": moment,
        "previous": story.moments[max(step - 1, 0)],
        "next": story.moments[step : step + 2][-1],
        "seat": seat,
        "board": build_board(story, moment.still, nearest, face_up=seat is None),
        "review": findings,
        "failure": failure,
        "address": f"{request.path}?at={moment.n}" + ("" if seat is None else f"&seat={seat}"),
        "chosen_story": request.GET.get("story", ""),
        "explorer_links": explorer_links(story, moment.n),
        "invitation": explorer.invitation
        if (explorer := analytics_of(match.game).explorer)
        else "",
        "here": findings and _notes_on(findings, story, step),
    }
    if "position" in request.GET:
        return render(request, "reviews/_position.html", context)
    context |= result_ratings(match) | what_next(request, match)
    context["stops"] = stops = [each.n for each in story.moments]
    if findings:
        own = _own_story(request, findings, context["view"])
        featured = [own.get("teller"), *(each for each in match.seat_list if each.rank == 1)]
        seats = [each.number for each in featured if each]
        context |= own | {"chart": chances_chart(findings, match.seat_list, stops, seats)}
    return render(request, "reviews/review.html", context)


def _own_story(request: HttpRequest, findings: dict[str, Any], view: SeatView) -> dict[str, Any]:
    """That of the seat `story`, or else the reader's, or else the winner's."""
    if not (stories := findings["stories"]):
        return {}
    winner = max(stories, key=lambda each: each["result"])["seat"]
    seat = int_from_query(request, "story", winner if view.seat is None else view.seat)
    _require_seat(view.match, seat)
    teller = view.seats[seat]
    decisions = {each["n"]: each for each in findings["decisions"]}
    return {
        "told": stories[seat],
        "teller": teller,
        "ending": ending(stories[seat], teller, is_own=seat == view.seat),
        "what_decided": what_decided(findings, teller, view.seats, view.seat),
        "costliest": [decisions[n] for n in stories[seat]["costliest"]],
        "hinted": sum(each["hinted"] for each in decisions.values() if each["seat"] == seat),
        # A link to one position opens on that position.
        "is_story_open": not request.GET.keys() & {"at", "step"},
    }


def _require_seat(match: Match, seat: int) -> None:
    if seat not in range(len(match.seat_list)):
        raise Malformed("The match has no such seat.")


def _notes_on(findings: dict[str, Any], story: Story, step: int) -> dict[str, Any]:
    first = story.moments[step - 1].n + 1 if step else 0
    events = range(first, story.moments[step].n + 1)
    lists = ((kind, found) for kind, found in findings.items() if isinstance(found, list))
    notes = {kind: [note for note in found if note.get("n") in events] for kind, found in lists}
    return {**notes, **findings["events"][events[-1]]}
