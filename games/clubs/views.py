"""A club's pages that every member sees, and founding one."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.clubs import selectors
from games.clubs.services import found_club, free_slug, time_zones
from games.matches.selectors import match_lists
from games.models import Club, Status
from games.pages.paging import page_of
from games.web.forms import Form, LineField
from games.web.helpers import done, form_page, posted, visitor

LISTED = 12
LOG_PAGE = 50


class ClubForm(Form):
    name = LineField(label="The club’s name", max_length=80)
    visibility = forms.ChoiceField(
        label="Who can see its matches and figures",
        choices=[(Club.Visibility.PRIVATE, "Members only"), (Club.Visibility.PUBLIC, "Anyone")],
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="UTC",
        help_text="Seasons begin and end at its midnight.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        is_new = not self.is_bound and not self.initial
        self.fields["time_zone"].widget.attrs["data-guess-zone"] = is_new


def club_context(request: HttpRequest, slug: str) -> dict[str, Any]:
    club = selectors.get_club(request.user, slug)
    return {"club": club, "membership": selectors.membership_of(request.user, club)}


@login_required
def found(request: HttpRequest) -> HttpResponse:
    def act(**settings: str) -> HttpResponse:
        club = found_club(visitor(request), free_slug(settings["name"]), **settings)
        return done(request, f"{club} is founded. Now invite your players.", "manage", club.slug)

    return form_page(
        request, ClubForm(posted(request)), act, heading="Found a club", button="Found it"
    )


@require_safe
def club_page(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    context |= {
        "members": selectors.members_of(context["club"]),
        "open": match_lists.with_open_seats(match_lists.matches_in(context["club"]))[:LISTED],
        "running": match_lists.matches_in(context["club"]).filter(status=Status.ACTIVE)[:LISTED],
        "results": match_lists.results_in(context["club"])[:LISTED],
    }
    return render(request, "site/club.html", context)


@login_required
@require_safe
def log_page(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    entries = selectors.log_of(visitor(request), context["club"])
    context["page"] = page_of(request, entries, LOG_PAGE)
    return render(request, "clubs/log.html", context)
