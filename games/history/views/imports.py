"""The pages that upload a club's history, preview it and undo it."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from games.clubs.selectors import get_organised_club
from games.clubs.views import club_context
from games.errors import Code, Refusal
from games.history.formats.results.dates import DAY_FIRST, MONTH_FIRST
from games.history.formats.results.plays import Hints
from games.history.selectors import get_import, imports_of
from games.history.services import uploads
from games.history.services.uploads import MAX_UPLOAD_BYTES
from games.rules.registry import game_choices
from games.web.forms import Form
from games.web.helpers import (
    current_player,
    handle_form,
    post_data,
    redirect_with_message,
    run_or_redirect,
)

LISTED = 30
TOO_LARGE = f"An upload can have at most {MAX_UPLOAD_BYTES >> 20} MiB."


class UploadForm(Form):
    file = forms.FileField(
        label="The file",
        widget=forms.FileInput({"data-most-bytes": MAX_UPLOAD_BYTES, "data-too-large": TOO_LARGE}),
    )


class HintsForm(Form):
    game = forms.ChoiceField(
        label="The game, where the file names none (--game)",
        choices=lambda: [("", "The file says"), *game_choices()],
        required=False,
    )
    dates = forms.ChoiceField(
        label="03/04/2026 means (--dates)",
        choices=[("", "The file shows which"), (DAY_FIRST, "3 April"), (MONTH_FIRST, "March 4")],
        required=False,
    )


# The CSRF check reads the body, so it waits until the sender and the size have been checked.
@csrf_exempt
@login_required
def imports_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)
    if int(request.headers.get("Content-Length") or 0) > MAX_UPLOAD_BYTES:
        raise Refusal(Code.TOO_LARGE, TOO_LARGE)

    def act(file: Any) -> HttpResponse:
        return redirect(uploads.create_upload(current_player(request), slug, file.name, file))

    @csrf_protect
    def checked(request: HttpRequest) -> HttpResponse:
        form = UploadForm(post_data(request), request.FILES or None)
        context = club_context(request, slug) | {"imports": imports_of(club)[:LISTED]}
        return handle_form(request, form, act, "history/imports.html", **context)

    return checked(request)


@login_required
@never_cache
def import_page(request: HttpRequest, slug: str, id: str) -> HttpResponse:
    organiser = current_player(request)
    found = get_import(get_organised_club(organiser, slug), id)
    form = HintsForm(post_data(request), initial=found.hints)

    def act() -> HttpResponse:
        if "discard" in request.POST:
            uploads.discard_upload(organiser, slug, id)
            return redirect_with_message(request, "The upload is discarded.", "imports", slug)
        if "store" in request.POST:
            uploads.confirm_upload(organiser, slug, id, skip_bad=request.POST["store"] == "good")
        elif form.is_valid():
            uploads.recheck_upload(organiser, slug, id, Hints(**form.cleaned_data))
        return redirect(found)

    if request.method == "POST":
        return run_or_redirect(request, act, found.get_absolute_url())
    context = {"import": found, "preview": found.preview, "form": form}
    return render(request, "history/import.html", club_context(request, slug) | context)


@login_required
def undo_import(request: HttpRequest, slug: str, id: str) -> HttpResponse:
    found = get_import(get_organised_club(current_player(request), slug), id)

    def act() -> HttpResponse:
        uploads.request_undo(current_player(request), slug, id)
        return redirect(found)

    return handle_form(
        request,
        Form(post_data(request)),
        act,
        heading=f"Undo the import of {found}?",
        lead="Every match that it added is removed, with any corrections to them, and so are the "
        "guests who then have no results.",
        button="Undo it",
        cancel=found.get_absolute_url(),
    )
