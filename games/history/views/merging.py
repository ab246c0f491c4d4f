"""The pages that merge a guest into another player, and list the aliases that merges leave."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.clubs.selectors import (
    former_members_of,
    get_organised_club,
    get_person,
    guests_of,
    members_of,
)
from games.clubs.views import club_context
from games.history.selectors.imports import aliases_in
from games.history.services import aliases, merging
from games.history.views.answers import SimilarForm
from games.models import Player, Seat
from games.web.forms import Form
from games.web.helpers import current_player, handle_form, post_data, redirect_with_message


class MergeForm(Form):
    into = forms.ChoiceField(label="Is the same person as")


@login_required
def merge_guest(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)
    guest = get_person(club, player, prefer_guest=True)

    def act(into: str) -> HttpResponse:
        _, target, doubles = merging.find_doubles(club, player, into)
        asked = SimilarForm(request.POST, [each.pair for each in doubles], {})
        similar, answers = (
            (asked.cleaned_data["similar"], asked.answers()) if asked.is_valid() else ("", {})
        )
        if not similar and len(answers) < len(doubles):
            context = {"form": asked, "guest": guest, "target": target, "club": club}
            return render(request, "history/merge_doubles.html", context)
        merging.merge_guest(current_player(request), slug, player, into, similar, answers)
        return redirect_with_message(
            request, f"The results of the guest {guest} now belong to {target}.", "manage", slug
        )

    in_their_matches = Seat.objects.filter(match__seats__player=guest)
    ruled_out = {guest.pk, *in_their_matches.values_list("player", flat=True)}

    def choices(people: list[Player]) -> list[tuple[str, str]]:
        return [(each.public_id, each.username) for each in people if each.pk not in ruled_out]

    form = MergeForm(post_data(request))
    offered = [
        ("", "Choose someone"),
        ("Members", choices([each.player for each in members_of(club)])),
        ("Former members", choices(list(former_members_of(club)))),
        ("Guests", choices(list(guests_of(club)))),
    ]
    form.set_choices(into=offered)
    lead = (
        "Their results move across, and later imports of this name follow. It cannot be undone. "
        "People whom they have played are not listed."
    )
    return handle_form(request, form, act, heading=f"Merge {guest}", lead=lead, button="Merge")


@login_required
def aliases_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)
    if request.method == "POST":
        aliases.remove_alias(current_player(request), slug, request.POST.get("remove", ""))
        return redirect_with_message(request, "The alias is removed.", "aliases", slug)
    context = club_context(request, slug) | {"aliases": aliases_in(club)}
    return render(request, "history/aliases.html", context)
