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
from games.errors import Malformed
from games.history.formats.hints import Hints
from games.history.selectors.imports import get_import, imports_of
from games.history.services.importing import uploads
from games.history.services.importing.imports import preview_of
from games.history.services.importing.previews import Preview
from games.history.services.importing.uploads import MAX_UPLOAD_BYTES, TOO_LARGE
from games.history.views.answers import HintsForm
from games.web.forms import Form
from games.web.helpers import (
    confirm,
    current_player,
    handle_form,
    post_data,
    posted_version,
    redirect_with_message,
    run_or_redirect,
)

LISTED = 30
DISCARDED_LATE = "The upload is discarded. What it had stored stays until it is undone."


class UploadForm(Form):
    file = forms.FileField(
        label="The file",
        widget=forms.FileInput({"data-most-bytes": MAX_UPLOAD_BYTES, "data-too-large": TOO_LARGE}),
    )


# The CSRF check reads the body, so it waits until the sender and the size have been checked.
@csrf_exempt
@login_required
def imports_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)
    uploads.require_allowed_size(int(request.headers.get("Content-Length") or 0))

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
    preview = preview_of(found) or Preview()
    form = HintsForm(post_data(request), Hints(**found.hints), preview)

    def act() -> HttpResponse:
        if "discard" in request.POST:
            if uploads.discard_upload(organiser, slug, id):
                return redirect_with_message(request, "The upload is discarded.", "imports", slug)
            return redirect_with_message(request, DISCARDED_LATE, "import", slug, id)
        version = posted_version(request)
        if not form.is_valid():
            found.require_version(version)
            name, errors = next(iter(form.errors.items()))
            raise Malformed(f"{form[name].label}: {errors[0]}")
        # What is stored is what was previewed, so a change is checked first, whichever the button.
        if (hints := form.new_hints()) != form.hints or "store" not in request.POST:
            uploads.recheck_upload(organiser, slug, id, hints, version)
        else:
            skip_bad = request.POST["store"] == "good"
            uploads.confirm_upload(organiser, slug, id, skip_bad=skip_bad, version=version)
        return redirect(found)

    if request.method == "POST":
        return run_or_redirect(request, act, found.get_absolute_url())
    context = {"import": found, "preview": preview, "form": form, "editing": found}
    return render(request, "history/import.html", club_context(request, slug) | context)


@login_required
def undo_import(request: HttpRequest, slug: str, id: str) -> HttpResponse:
    found = get_import(get_organised_club(current_player(request), slug), id)

    def act() -> HttpResponse:
        uploads.request_undo(current_player(request), slug, id)
        return redirect(found)

    return confirm(
        request,
        act,
        heading=f"Undo the import of {found}?",
        lead="The matches and seasons that it added are removed, with any corrections to them, and "
        "so are guests who then have no results. Results that it completed or replaced go back to "
        "what they were. A match that another import also held stays, and so do any aliases.",
        button="Undo it",
        cancel=found.get_absolute_url(),
    )
