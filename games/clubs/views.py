"""The pages that found a club, change its settings and seasons, and show its log."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.clubs import selectors
from games.clubs.selectors import get_organised_club, get_person, get_season
from games.clubs.services import clubs, guests, seasons
from games.clubs.services.clubs import edit_club, replace_invite, time_zones, unused_slug
from games.models import Club, Season
from games.web.forms import DayField, Form, LineField
from games.web.helpers import (
    confirm,
    current_player,
    handle_form,
    post_data,
    posted_version,
    redirect_with_message,
)
from games.web.pagination import paginate
from games.web.talk import talk_about

LOG_PAGE = 50


class ClubForm(Form):
    name = LineField.like(Club, "name", label="The club’s name")
    visibility = forms.ChoiceField(
        label="Who can see its matches and figures",
        choices=[(Club.Visibility.PRIVATE, "Members only"), (Club.Visibility.PUBLIC, "Anyone")],
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="UTC",
        help_text="Days and seasons begin at its midnight. Past matches keep their days.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        is_new = not self.is_bound and not self.initial
        self.fields["time_zone"].widget.attrs["data-guess-zone"] = is_new


def club_context(request: HttpRequest, slug: str) -> dict[str, Any]:
    club = selectors.get_club(request.user, slug)
    return {
        "club": club,
        "membership": selectors.membership_of(request.user, club),
        "talk": talk_about(request, club),
    }


@login_required
def found_club(request: HttpRequest) -> HttpResponse:
    def act(**settings: Any) -> HttpResponse:
        club = clubs.found_club(current_player(request), unused_slug(settings["name"]), **settings)
        return redirect_with_message(
            request, f"{club} is founded. Now invite your players.", "manage", club.slug
        )

    return handle_form(
        request, ClubForm(post_data(request)), act, heading="Found a club", button="Found it"
    )


@login_required
@require_safe
def log_page(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    entries = selectors.log_of(current_player(request), context["club"])
    context["page"] = paginate(request, entries, LOG_PAGE)
    return render(request, "clubs/log.html", context)


class SettingsForm(ClubForm):
    members_report = forms.BooleanField(
        label="Members can enter the results of their own games at real tables", required=False
    )


class SeasonForm(Form):
    name = LineField.like(Season, "name")
    first_day = DayField()
    last_day = DayField()


@login_required
def settings_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)

    def act(**settings: Any) -> HttpResponse:
        edit_club(current_player(request), slug, posted_version(request), **settings)
        return redirect_with_message(request, "The settings are saved.", "manage", slug)

    form = SettingsForm(post_data(request), initial=model_to_dict(club))
    return handle_form(
        request, form, act, heading=f"Settings of {club}", button="Save", editing=club
    )


@login_required
def new_invite(request: HttpRequest, slug: str) -> HttpResponse:
    get_organised_club(current_player(request), slug)

    def act() -> HttpResponse:
        replace_invite(current_player(request), slug)
        return redirect_with_message(
            request, "Here is a new link. The old one no longer works.", "manage", slug
        )

    return confirm(
        request,
        act,
        heading="Replace the invite link?",
        lead="The link and QR code that you have handed out stop working. Members stay members.",
        button="Replace it",
        cancel=reverse("manage", args=[slug]),
    )


@login_required
def season_page(request: HttpRequest, slug: str, season: str = "") -> HttpResponse:
    club = get_organised_club(current_player(request), slug)

    def act(**fields: Any) -> HttpResponse:
        saved = seasons.set_season(
            current_player(request),
            slug,
            **fields,
            season_id=season,
            version=posted_version(request),
        )
        return redirect_with_message(request, f"{saved} is saved.", "manage", slug)

    found = get_season(club, season) if season else None
    lead = f"A match belongs to the season in which it finished, in {club.time_zone} time."
    form = SeasonForm(post_data(request), initial=model_to_dict(found) if found else None)
    return handle_form(
        request, form, act, heading="Season", lead=lead, button="Save", editing=found
    )


@login_required
def remove_season(request: HttpRequest, slug: str, season: str) -> HttpResponse:
    found = get_season(get_organised_club(current_player(request), slug), season)

    def act() -> HttpResponse:
        seasons.remove_season(current_player(request), slug, season)
        return redirect_with_message(request, "The season is removed.", "manage", slug)

    return confirm(
        request,
        act,
        heading=f"Remove the season {found}?",
        lead="Its leaderboards and champions go. Its matches stay, and still count for all time.",
        button="Remove it",
        cancel=reverse("manage", args=[slug]),
    )


@login_required
def delete_guest(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    guest = get_person(get_organised_club(current_player(request), slug), player, prefer_guest=True)

    def act() -> HttpResponse:
        guests.delete_guest(current_player(request), slug, player)
        return redirect_with_message(request, f"{guest} is deleted.", "manage", slug)

    return confirm(
        request,
        act,
        heading=f"Delete the guest {guest}?",
        lead="Only a guest with no results can be deleted.",
        button="Delete",
        cancel=reverse("manage", args=[slug]),
    )
