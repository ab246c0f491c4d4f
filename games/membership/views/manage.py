"""The pages on which organisers run a club."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.clubs.selectors import (
    get_club,
    get_membership,
    get_organised_club,
    get_person,
    get_season,
    guests_of,
    members_of,
    require_organiser,
)
from games.clubs.services import edit_club, replace_invite
from games.clubs.views import ClubForm, club_context
from games.history.services import merging
from games.matches.selectors.lookups import get_match
from games.membership.services import members
from games.models import Membership, Player
from games.services import seasons
from games.web.forms import DayField, Form, LineField
from games.web.helpers import button, done, form_page, posted, visitor


class SeasonForm(Form):
    name = LineField(max_length=80)
    first_day = DayField()
    last_day = DayField()


class RoleForm(Form):
    role = forms.ChoiceField(choices=Membership.Role.choices)


class MergeForm(Form):
    into = forms.ChoiceField(label="Is the same person as")


class VoidForm(Form):
    reason = LineField(max_length=200, help_text="Everyone who can see the match will see this.")


@login_required
@require_safe
def manage(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(visitor(request), slug)
    context = {"members": members_of(club), "guests": guests_of(club)}
    return render(request, "membership/manage.html", club_context(request, slug) | context)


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
def member_page(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    club = get_organised_club(visitor(request), slug)
    membership = get_membership(club, player)

    def act(role: str) -> HttpResponse:
        members.set_role(visitor(request), slug, player, role)
        return done(request, f"The role of {membership.player} is now {role}.", club)

    form = RoleForm(posted(request), initial={"role": membership.role})
    context = {"heading": membership.player, "button": "Save", "club": club, "member": membership}
    return form_page(request, form, act, "membership/member.html", **context)


@login_required
def remove_member(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    actor = visitor(request)
    is_leaving = player == actor.public_id
    club = get_club(actor, slug) if is_leaving else get_organised_club(actor, slug)
    member = get_membership(club, player).player

    def act() -> HttpResponse:
        members.remove_member(actor, slug, player)
        if is_leaving:
            return done(request, f"You have left {club}.", "home")
        advice = "Replace the invite link if they should not come back."
        return done(request, f"{member} is removed. {advice}", "manage", slug)

    return form_page(
        request,
        Form(posted(request)),
        act,
        heading=f"Leave {club}?" if is_leaving else f"Remove {member}?",
        lead="Any match under way in the club counts as resigned. Past results stay.",
        button="Leave" if is_leaving else "Remove",
    )


@login_required
def merge_guest(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    club = get_organised_club(visitor(request), slug)
    guest = get_person(club, player, prefer_guest=True)

    def act(into: str) -> HttpResponse:
        target = merging.merge_guest(visitor(request), slug, player, into)
        return done(request, f"The results of {guest} now belong to {target}.", "manage", slug)

    def choices(people: list[Player]) -> list[tuple[str, str]]:
        return [(person.public_id, person.username) for person in people if person != guest]

    form = MergeForm(posted(request))
    field: Any = form.fields["into"]
    field.choices = [
        ("", "Choose someone"),
        ("Members", choices([each.player for each in members_of(club)])),
        ("Guests", choices(list(guests_of(club)))),
    ]
    lead = "Their results move across, and later imports of this name follow. It cannot be undone."
    return form_page(request, form, act, heading=f"Merge {guest}", lead=lead, button="Merge")


@login_required
def season_page(request: HttpRequest, slug: str, season: str = "") -> HttpResponse:
    club = get_organised_club(visitor(request), slug)

    def act(**fields: Any) -> HttpResponse:
        saved = seasons.set_season(visitor(request), slug, **fields, season_id=season)
        return done(request, f"{saved} is saved.", "manage", slug)

    initial = model_to_dict(get_season(club, season)) if season else None
    lead = f"A match belongs to the season in which it finished, in {club.time_zone} time."
    form = SeasonForm(posted(request), initial=initial)
    return form_page(request, form, act, heading="Season", lead=lead, button="Save")


@button
def remove_season(request: HttpRequest, slug: str, season: str) -> HttpResponse:
    seasons.remove_season(visitor(request), slug, season)
    return done(request, "The season is removed.", "manage", slug)


@login_required
def void_match(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    require_organiser(request.user, match.club)

    def act(reason: str) -> HttpResponse:
        merging.set_void_reason(visitor(request), id, reason)
        return done(request, "The match is voided.", match)

    lead = "It stays visible, marked, and leaves all the figures. You can let it count again later."
    form = VoidForm(posted(request))
    return form_page(request, form, act, heading="Void this match", lead=lead, button="Void it")


@button
def restore_match(request: HttpRequest, id: str) -> HttpResponse:
    return done(request, "It counts again.", merging.set_void_reason(visitor(request), id, ""))
