"""The buttons of a match's page. Each calls the service that the API calls."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.files.strict_json import parse_json
from games.models import Match, Player, Status
from games.names import clean_line
from games.pages.forms import Form, attempt, done, form_page, json_fields, posted, visitor
from games.selectors.matches import get_match, require_seat, require_status
from games.services import lobby, moves, orders, presence, seating


def _button(act: Callable[[HttpRequest, Player, str], Match]) -> Callable[..., HttpResponse]:
    @login_required
    @require_POST
    def view(request: HttpRequest, id: str) -> HttpResponse:
        back = reverse("match", args=[id])
        return attempt(request, lambda: redirect(act(request, visitor(request), id)), back)

    return view


def _plain(service: Callable[[Player, str], Match]) -> Callable[..., HttpResponse]:
    return _button(lambda _, player, id: service(player, id))


leave = _plain(lobby.leave_match)
start = _plain(lobby.start_with_those_present)
come_back = _plain(presence.come_back)
rematch = _plain(lambda player, id: seating.ask_for_rematch(player, id)[0])


@_button
def move(request: HttpRequest, player: Player, id: str) -> Match:
    return moves.make_move(player, id, parse_json(request.POST.get("move", "null")))[0]


@_button
def join(request: HttpRequest, player: Player, id: str) -> Match:
    return seating.join_match(player, id, orders.parse_defaults(json_fields(request, "order")))


@_button
def give_orders(request: HttpRequest, player: Player, id: str) -> Match:
    match = orders.give_orders(player, id, json_fields(request, "order"))
    messages.success(request, "Your orders are saved.")
    return match


@login_required
@require_POST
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
