"""A club's pages that every member sees, and founding one."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.clubs import selectors, services
from games.clubs.selectors import get_organised_club, get_season
from games.clubs.services import edit_club, found_club, free_slug, replace_invite, time_zones
from games.models import Club
from games.web.forms import DayField, Form, LineField
from games.web.helpers import button, done, form_page, posted, visitor
from games.web.pagination import page_of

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


@login_required
@require_safe
def log_page(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    entries = selectors.log_of(visitor(request), context["club"])
    context["page"] = page_of(request, entries, LOG_PAGE)
    return render(request, "clubs/log.html", context)


class SeasonForm(Form):
    name = LineField(max_length=80)
    first_day = DayField()
    last_day = DayField()


@login_required
def settings_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(visitor(request), slug)

    def act(**settings: str) -> HttpResponse:
        edit_club(visitor(request), slug, **settings)
        return done(request, "The settings are saved.", "manage", slug)

    form = ClubForm(posted(request), initial=model_to_dict(club))
    return form_page(request, form, act, heading=f"Settings of {club}", button="Save")


@button
def new_invite(request: HttpRequest, slug: str) -> HttpResponse:
    replace_invite(visitor(request), slug)
    return done(request, "Here is a new link. The old one no longer works.", "manage", slug)


@login_required
def season_page(request: HttpRequest, slug: str, season: str = "") -> HttpResponse:
    club = get_organised_club(visitor(request), slug)

    def act(**fields: Any) -> HttpResponse:
        saved = services.set_season(visitor(request), slug, **fields, season_id=season)
        return done(request, f"{saved} is saved.", "manage", slug)

    initial = model_to_dict(get_season(club, season)) if season else None
    lead = f"A match belongs to the season in which it finished, in {club.time_zone} time."
    form = SeasonForm(posted(request), initial=initial)
    return form_page(request, form, act, heading="Season", lead=lead, button="Save")


@button
def remove_season(request: HttpRequest, slug: str, season: str) -> HttpResponse:
    services.remove_season(visitor(request), slug, season)
    return done(request, "The season is removed.", "manage", slug)
