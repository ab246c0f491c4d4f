"""Helpers for the views of pages, which read a request, act on it and say how it went."""

import re
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.errors import Code, Malformed, Refusal
from games.lib.strict_json import parse_json
from games.models import Player
from games.models.versions import CHANGED

ERROR_PAGE_STATUSES = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.TOO_MANY_REQUESTS)
STALE_MOVE = "That move was not made, because the match had moved on. Here it is as it stands."
STALE = {
    Code.TURN_USED: STALE_MOVE,
    Code.TURN_IN_FUTURE: STALE_MOVE,
    Code.CHANGED: f"{CHANGED} Here it is now.",
}


def current_player(request: HttpRequest) -> Player:
    """The player behind a view that requires a login."""
    if not isinstance(request.user, Player):
        raise PermissionDenied
    return request.user


def post_data(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def posted_version(request: HttpRequest) -> str:
    """Of what a form edits, as it was when the form was opened: see ``web/_version.html``."""
    return request.POST.get("version", "")


def post_action(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Wraps a view for a logged-in player's POST. The GET that follows a login does nothing."""

    @login_required
    @wraps(view)
    def pressed(request: HttpRequest, **route: Any) -> HttpResponse:
        if request.method == "POST":
            return view(request, **route)
        messages.error(request, "Nothing was done yet: please try again.")
        return redirect("match", route["id"]) if "id" in route else redirect("home")

    return pressed


def int_from_query(request: HttpRequest, name: str, default: int) -> int:
    """Reads a whole number from the query, or refuses the request."""
    return parse_int(request.GET.get(name), name, default)


def parse_int(given: str | None, name: str, default: int) -> int:
    if not given:
        return default
    if not re.fullmatch("-?[0-9]{1,9}", given):
        raise Malformed(f"“{name}” must be a whole number.")
    return int(given)


def json_from_form(request: HttpRequest, prefix: str) -> dict[str, Any]:
    """Reads fields such as ``order.plan.10``, each of JSON, as the object that the API gets."""
    found: dict[str, Any] = {}
    for name, value in request.POST.dict().items():
        if name.startswith(f"{prefix}.") and value:
            key, _, inner = name.removeprefix(f"{prefix}.").partition(".")
            if inner and isinstance(found.setdefault(key, {}), dict):
                found[key][inner] = parse_json(str(value).encode())
            else:
                found[key] = parse_json(str(value).encode())
    return found


def is_form_error(refusal: Refusal) -> bool:
    """Says whether a refusal belongs beside the form, and not on a page of its own."""
    return refusal.code is Code.WRONG_PASSWORD or refusal.code.status not in ERROR_PAGE_STATUSES


def run_or_redirect(
    request: HttpRequest, act: Callable[[], HttpResponse], back: str
) -> HttpResponse:
    """Do what a button asks. If it is refused, go back and say why."""
    try:
        return act()
    except Refusal as refusal:
        if not is_form_error(refusal):
            raise
        messages.error(request, STALE.get(refusal.code, refusal.detail))
        return redirect(back)


def handle_form(
    request: HttpRequest,
    form: forms.Form,
    act: Callable[..., HttpResponse],
    template: str = "web/form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or call ``act`` with its fields. A refusal that they can mend is shown on it."""
    if form.is_valid():
        try:
            return act(**form.cleaned_data)
        except Refusal as refusal:
            if not is_form_error(refusal):
                raise
            if refusal.code is Code.CHANGED:
                # With what was typed still in it, the next press would overwrite the news unseen.
                messages.error(request, STALE[refusal.code])
                return redirect(request.get_full_path())
            form.add_error(None, refusal.detail)
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, template, {"form": form, **context}, status=status)


def confirm(request: HttpRequest, act: Callable[[], HttpResponse], **context: Any) -> HttpResponse:
    """Asks first, on a page of its own, and calls ``act`` when its button is pressed."""
    return handle_form(request, forms.Form(post_data(request)), act, **context)


def redirect_with_message(
    request: HttpRequest, message: str, to: Any, *arguments: str
) -> HttpResponse:
    messages.success(request, message)
    return redirect(to, *arguments)
