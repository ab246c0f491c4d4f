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
from games.history.formats.report import ColumnReport
from games.history.formats.results.dates import DAY_FIRST, MONTH_FIRST
from games.history.formats.results.hints import Hints
from games.history.formats.results.roles import all_roles
from games.history.selectors.imports import get_import, imports_of
from games.history.services import uploads
from games.history.services.imports import preview_of
from games.history.services.previews import Preview
from games.history.services.uploads import MAX_UPLOAD_BYTES, TOO_LARGE
from games.rules.registry import game_choices
from games.web.forms import Form
from games.web.helpers import (
    confirm,
    current_player,
    handle_form,
    post_data,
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


class HintsForm(Form):
    """Starts as the file was last read. Only what differs from that becomes a hint."""

    game = forms.ChoiceField(
        label="The game, where the file names none",
        choices=lambda: [("", "Choose one"), *game_choices()],
        required=False,
    )
    dates = forms.ChoiceField(
        label="03/04/2026 means",
        choices=[("", "Choose one"), (DAY_FIRST, "3 April"), (MONTH_FIRST, "March 4")],
        required=False,
    )

    def __init__(self, data: Any, hints: Hints, preview: Preview) -> None:
        self.hints = hints
        self.columns = {f"column_{n}": column for n, column in enumerate(preview.columns)}
        roles = {name: column["role"] or "" for name, column in self.columns.items()}
        super().__init__(data, initial={"game": hints.game, "dates": hints.dates, **roles})
        self.asked = [n for n in ("game", "dates") if n in preview.remedies or self.initial[n]]
        choices = [(str(role), role.label) for role in all_roles()]
        for name, role in roles.items():
            own = [] if role in dict(choices) else [(role, role or "Choose what it holds")]
            self.fields[name] = forms.ChoiceField(choices=own + choices, required=False)

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked]

    def column_fields(self) -> list[tuple[ColumnReport, forms.BoundField]]:
        return [(column, self[name]) for name, column in self.columns.items()]

    def new_hints(self) -> Hints:
        changed = {n: self.cleaned_data[n] for n in self.changed_data if self.cleaned_data[n]}
        roles = {c["heading"]: changed.pop(n) for n, c in self.columns.items() if n in changed}
        return self.hints._replace(**changed, columns={**self.hints.columns, **roles})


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
        if not form.is_valid():
            raise Malformed("The upload has been checked again since: here it is as it stands.")
        # What is stored is what was previewed, so a change is checked first, whichever the button.
        if (hints := form.new_hints()) != form.hints or "store" not in request.POST:
            alias, like = request.POST.get("alias", ""), preview.near_matches
            aliases = {alias: like[alias]} if alias in like else {}
            uploads.recheck_upload(organiser, slug, id, hints, aliases)
        else:
            uploads.confirm_upload(organiser, slug, id, skip_bad=request.POST["store"] == "good")
        return redirect(found)

    if request.method == "POST":
        return run_or_redirect(request, act, found.get_absolute_url())
    context = {"import": found, "preview": preview, "form": form}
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
        "so are guests who then have no results. A match that a later import also held stays.",
        button="Undo it",
        cancel=found.get_absolute_url(),
    )
