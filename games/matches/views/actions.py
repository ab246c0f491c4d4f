"""The buttons of a match's page. Each calls the service that the API calls."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.clubs.selectors import require_organiser
from games.lib.strict_json import parse_json
from games.matches.selectors.lookups import get_match, require_seat, require_status
from games.matches.services import lobby, moves, orders, presence, seating, voiding
from games.models import Match, Player, Status
from games.names import clean_line
from games.web.forms import Form, LineField
from games.web.helpers import attempt, button, done, form_page, json_fields, posted, visitor


def _action(act: Callable[[HttpRequest, Player, str], Match]) -> Callable[..., HttpResponse]:
    @button
    def view(request: HttpRequest, id: str) -> HttpResponse:
        back = reverse("match", args=[id])
        return attempt(request, lambda: redirect(act(request, visitor(request), id)), back)

    return view


def _plain(service: Callable[[Player, str], Match]) -> Callable[..., HttpResponse]:
    return _action(lambda _, player, id: service(player, id))


start = _plain(lobby.start_with_those_present)
come_back = _plain(presence.come_back)
rematch = _plain(lambda player, id: seating.ask_for_rematch(player, id)[0])


@_action
def move(request: HttpRequest, player: Player, id: str) -> Match:
    return moves.make_move(player, id, parse_json(request.POST.get("move", "null")))[0]


@_action
def join(request: HttpRequest, player: Player, id: str) -> Match:
    return seating.join_match(player, id, orders.parse_defaults(json_fields(request, "order")))


@_action
def give_orders(request: HttpRequest, player: Player, id: str) -> Match:
    match = orders.give_orders(player, id, json_fields(request, "order"))
    messages.success(request, "Your orders are saved.")
    return match


@button
def leave(request: HttpRequest, id: str) -> HttpResponse:
    def act() -> HttpResponse:
        match = lobby.leave_match(visitor(request), id)
        return done(
            request, "The match is off." if match.is_over else "You are out of that match.", "home"
        )

    return attempt(request, act, reverse("match", args=[id]))


@button
def change_seat(request: HttpRequest, id: str, number: int) -> HttpResponse:
    def act() -> HttpResponse:
        name = clean_line(request.POST.get("player", "")) or None
        return redirect(lobby.change_seat(visitor(request), id, number, name))

    return attempt(request, act, reverse("match", args=[id]))


@login_required
def resign(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    require_seat(visitor(request), match)
    if request.method != "POST":
        require_status(match, Status.ACTIVE)
    return form_page(
        request,
        Form(posted(request)),
        lambda: done(request, "You have resigned.", presence.resign(visitor(request), id)),
        heading="Resign this match?",
        lead="It is final. You will rank behind everyone who plays on.",
        button="Resign",
        cancel=match.get_absolute_url(),
    )


class VoidForm(Form):
    reason = LineField(max_length=200, help_text="Everyone who can see the match will see this.")


@login_required
def void_match(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    require_organiser(request.user, match.club)

    def act(reason: str) -> HttpResponse:
        voiding.set_void_reason(visitor(request), id, reason)
        return done(request, "The match is voided.", match)

    lead = "It stays visible, marked, and leaves all the figures. You can let it count again later."
    form = VoidForm(posted(request))
    return form_page(request, form, act, heading="Void this match", lead=lead, button="Void it")


@button
def restore_match(request: HttpRequest, id: str) -> HttpResponse:
    return done(request, "It counts again.", voiding.set_void_reason(visitor(request), id, ""))
