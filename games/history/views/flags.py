"""The pages that flag an offline result, and take flags down."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.history.services import flags
from games.matches.selectors.lookups import get_match, require_seat
from games.models import Flag
from games.web.forms import Form, LineField
from games.web.helpers import (
    current_player,
    handle_form,
    post_action,
    post_data,
    posted_version,
    redirect_with_message,
    run_or_redirect,
)


class FlagForm(Form):
    reason = LineField.like(Flag, "reason", label="What is wrong?")


@login_required
def flag_result(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    require_seat(current_player(request), match)

    def act(reason: str) -> HttpResponse:
        flags.flag_result(current_player(request), id, reason, posted_version(request))
        return redirect_with_message(request, "The organisers have been told.", match)

    return handle_form(
        request,
        FlagForm(post_data(request)),
        act,
        editing=match,
        heading="Flag this result",
        lead="An organiser can then correct it or void it. Until then it counts. What you write "
        "goes in the club’s log, which members can read.",
        button="Flag it",
        cancel=match.get_absolute_url(),
    )


@post_action
def remove_flags(request: HttpRequest, id: str) -> HttpResponse:
    def act() -> HttpResponse:
        flags.remove_flags(current_player(request), id, posted_version(request))
        return redirect_with_message(request, "It is no longer flagged.", "match", id)

    return run_or_redirect(request, act, reverse("match", args=[id]))
