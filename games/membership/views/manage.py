"""The organiser's page, and the pages that change or remove a member."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.clubs.selectors import (
    get_club,
    get_membership,
    get_organised_club,
    guests_of,
    members_of,
)
from games.clubs.views import club_context
from games.history.selectors.results import flags_seen_by
from games.membership.selectors import removals_from
from games.membership.services import members
from games.models import Membership, Seat
from games.web.forms import Form
from games.web.helpers import (
    confirm,
    current_player,
    handle_form,
    post_action,
    post_data,
    posted_version,
    redirect_with_message,
)


class RoleForm(Form):
    role = forms.ChoiceField(choices=Membership.Role.choices)


@login_required
@require_safe
def manage_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)
    has_results = Exists(Seat.objects.filter(player=OuterRef("pk")))
    context = {
        "members": members_of(club),
        "removals": removals_from(club),
        "guests": guests_of(club).annotate(has_results=has_results),
        "flags": flags_seen_by(current_player(request)).filter(club=club),
    }
    return render(request, "membership/manage.html", club_context(request, slug) | context)


@login_required
def member_page(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)
    membership = get_membership(club, player)

    def act(role: str) -> HttpResponse:
        members.set_role(current_player(request), slug, player, role, posted_version(request))
        return redirect_with_message(
            request, f"The role of {membership.player} is now {role}.", club
        )

    form = RoleForm(post_data(request), initial={"role": membership.role})
    context = {"heading": membership.player, "button": "Save", "club": club, "editing": membership}
    return handle_form(request, form, act, "membership/member.html", **context)


@login_required
def remove_member(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    actor = current_player(request)
    is_leaving = player == actor.public_id
    club = get_club(actor, slug) if is_leaving else get_organised_club(actor, slug)
    member = get_membership(club, player).player

    def act() -> HttpResponse:
        members.remove_member(actor, slug, player)
        if is_leaving:
            return redirect_with_message(request, f"You have left {club}.", "home")
        advice = "If they might sign up under another name, replace the invite link too."
        return redirect_with_message(request, f"{member} is removed. {advice}", "manage", slug)

    lead = "Any match under way in the club counts as resigned. Past results stay."
    return confirm(
        request,
        act,
        heading=f"Leave {club}?" if is_leaving else f"Remove {member}?",
        lead=lead if is_leaving else f"{lead} They stay out until an organiser lets them back in.",
        button="Leave" if is_leaving else "Remove",
    )


@post_action
def readmit(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    readmitted = members.readmit(current_player(request), slug, player)
    news = f"{readmitted} can join again: send them the invite link."
    return redirect_with_message(request, news, "manage", slug)
