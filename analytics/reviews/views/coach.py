"""The coach's pages: a past choice to make again, and a hint during play."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from analytics.reviews.selectors import explorer_links
from analytics.reviews.services.hints import hint_for
from analytics.reviews.services.reviews import get_or_request_review
from analytics.reviews.views.verdicts import verdict_on_pick
from analytics.shared.advice import option_for
from games.errors import Code, Refusal
from games.lib.strict_json import parse_json
from games.matches.selectors.boards import build_board
from games.matches.selectors.lookups import get_match
from games.matches.selectors.story import Story
from games.matches.views.detail import match_context
from games.web.helpers import current_player, int_from_query


@require_safe
def choice_page(request: HttpRequest, id: str, n: int) -> HttpResponse:
    """Asks for the choice at event ``n``. With a `move`, even an empty one, it gives the answer."""
    match = get_match(request.user, id)
    if (findings := get_or_request_review(match)) is None:
        return redirect(reverse("review", args=[match.public_id], query={"at": n}))
    decision = next((each for each in findings["decisions"] if each["n"] == n), None)
    if decision is None:
        raise Refusal(Code.NOT_FOUND, "Nobody had a choice to make at that point of the match.")
    context, seat = match_context(request, match), decision["seat"]
    story = Story(match, seat if seat == context["view"].seat else None)
    frame = story.frame_before(n)
    costliest = findings["stories"][seat]["costliest"]
    picked = option_for(decision, parse_json((request.GET.get("move") or "null").encode()))
    context |= {
        "decision": decision,
        "chooser": match.seat_list[seat],
        "moment": story.moment_of(n),
        "board": build_board(story, frame, seat),
        # In the order of the rules, since the options' own would give the answer away.
        "moves": frame.position.legal(seat),
        "is_answered": "move" in request.GET,
        "picked": picked,
        "explorer_link": explorer_links(story, n).get(match.seat_list[seat]),
        "verdict": verdict_on_pick(picked, decision),
        "chosen_story": int_from_query(request, "story", seat),
        "next_choice": costliest[costliest.index(n) + 1 :][:1] if n in costliest else [],
    }
    return render(request, "reviews/choice.html", context)


@never_cache
@require_safe
@login_required
def hint_page(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    context = match_context(request, match)
    context["hint"] = hint_for(current_player(request), match)
    story = Story(match, seat := context["view"].seat)
    assert match.position is not None
    context["board"] = build_board(story, match.position, seat)
    return render(request, "reviews/hint.html", context)
