"""The buttons of a match's page. Each calls the service that the API calls."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.clubs.selectors import require_organiser
from games.lib.strict_json import parse_json
from games.matches.selectors.lookups import get_match, require_seat, require_status
from games.matches.services import lobby, moves, orders, presence, seating, voiding
from games.models import Match, Player, Status
from games.names import clean_line
from games.web.forms import Form, LineField
from games.web.helpers import (
    confirm,
    current_player,
    handle_form,
    json_from_form,
    post_action,
    post_data,
    posted_version,
    redirect_with_message,
    run_or_redirect,
)


def _match_action(act: Callable[[HttpRequest, Player, str], Match]) -> Callable[..., HttpResponse]:
    @post_action
    def view(request: HttpRequest, id: str) -> HttpResponse:
        back = reverse("match", args=[id])
        return run_or_redirect(
            request, lambda: redirect(act(request, current_player(request), id)), back
        )

    return view


def _service_action(service: Callable[[Player, str], Match]) -> Callable[..., HttpResponse]:
    return _match_action(lambda _, player, id: service(player, id))


start = _service_action(lobby.start_with_those_present)
return_to_match = _service_action(presence.return_to_match)
rematch = _service_action(lambda player, id: seating.request_rematch(player, id)[0])


@_match_action
def move(request: HttpRequest, player: Player, id: str) -> Match:
    return moves.make_move(player, id, parse_json(request.POST.get("move", "null").encode()))[0]


@_match_action
def join(request: HttpRequest, player: Player, id: str) -> Match:
    return seating.join_match(
        player, id, orders.parse_standing_orders(json_from_form(request, "order"))
    )


@_match_action
def give_orders(request: HttpRequest, player: Player, id: str) -> Match:
    match = orders.give_orders(player, id, json_from_form(request, "order"))
    messages.success(request, "Your orders are saved.")
    return match


@post_action
def leave(request: HttpRequest, id: str) -> HttpResponse:
    def act() -> HttpResponse:
        match = lobby.leave_match(current_player(request), id)
        return redirect_with_message(
            request, "The match is off." if match.is_over else "You are out of that match.", "home"
        )

    return run_or_redirect(request, act, reverse("match", args=[id]))


@never_cache
@login_required
def cancel(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(player := current_player(request), id)
    lobby.require_creator(player, match)
    if match.status != Status.OPEN and request.method != "POST":
        return redirect(match)

    def act() -> HttpResponse:
        lobby.cancel_match(player, id)
        return redirect_with_message(request, "The match is cancelled.", "home")

    return confirm(
        request,
        act,
        heading="Cancel this match?",
        lead="Everyone who has a seat is told, and its link will seat nobody.",
        button="Cancel the match",
        cancel=match.get_absolute_url(),
        cancel_label="Keep it",
    )


@post_action
def change_seat(request: HttpRequest, id: str, number: int) -> HttpResponse:
    def act() -> HttpResponse:
        name = clean_line(request.POST.get("player", "")) or None
        return redirect(lobby.change_seat(current_player(request), id, number, name))

    return run_or_redirect(request, act, reverse("match", args=[id]))


@never_cache
@login_required
def resign(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    own = require_seat(current_player(request), match)
    if request.method != "POST":
        if own.presence == "resigned":
            return redirect(match)
        require_status(match, Status.ACTIVE)
    cost = "You will rank behind everyone who plays on."
    if len(match.seat_list) == 2:
        cost = "You will lose it."
    if match.is_sealed:
        cost = "It is your one try today, and will count for neither the board nor your streak."
    return confirm(
        request,
        lambda: redirect_with_message(
            request, "You have resigned.", presence.resign_match(current_player(request), id)
        ),
        heading="Resign this match?",
        lead=f"It is final. {cost}",
        button="Resign",
        cancel=match.get_absolute_url(),
    )


class VoidForm(Form):
    reason = LineField.like(
        Match, "void_reason", help_text="Everyone who can see the match will see this."
    )


@login_required
def void_match(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    require_organiser(request.user, match.club)

    def act(reason: str) -> HttpResponse:
        voiding.set_void_reason(current_player(request), id, reason, posted_version(request))
        return redirect_with_message(request, "The match is voided.", match.tournament or match)

    warnings = [f"Flagged by {flag}" for flag in match.flags.all()]
    if match.void_reason:
        warnings.append(f"It is voided already: {match.void_reason}")
    return handle_form(
        request,
        VoidForm(post_data(request)),
        act,
        editing=match,
        heading="Void this match",
        lead=f"This is {match.in_words}. It stays visible, marked, and leaves all the figures. Its "
        "players are told, and you can let it count again later.",
        warnings=warnings,
        button="Void it",
        cancel=match.get_absolute_url(),
    )


@_match_action
def restore_match(request: HttpRequest, player: Player, id: str) -> Match:
    match = voiding.set_void_reason(player, id, "", posted_version(request))
    messages.success(request, "It counts again.")
    return match
