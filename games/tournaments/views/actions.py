"""The buttons and forms that enter and withdraw players, and start and end a tournament."""

from collections.abc import Callable, Container
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.clubs.selectors import (
    get_person,
    get_tournament,
    people_of,
    require_member,
    require_organiser,
)
from games.models import Club, Player, Tournament
from games.names import clean_line
from games.rules.registry import most_seats
from games.rules.words import listed
from games.tournaments.selectors.lookups import get_organised_tournament, present_players
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.selectors.repairs import after_withdrawal
from games.tournaments.services import entries, reseating, running, setup
from games.web.forms import Form, LineField
from games.web.helpers import (
    confirm,
    current_player,
    handle_form,
    parse_int,
    post_action,
    post_data,
    redirect_with_message,
    run_or_redirect,
)


class EntrantsForm(Form):
    players = forms.MultipleChoiceField(required=False)
    guests = LineField(
        label="New guests", required=False, max_length=500, help_text="Names, with commas between."
    )

    def offer(self, club: Club, *, with_guests: bool, but: Container[Player] = ()) -> None:
        self.people = [
            p for p in people_of(club) if p not in but and (with_guests or not p.is_guest)
        ]
        self.set_choices(players=[(each.public_id, each.username) for each in self.people])

    def enter_all(self, organiser: Player, tournament: Tournament) -> None:
        """The page hides guests where they cannot play, so any that were ticked are left out."""
        for each in self.people:
            is_ticked = each.public_id in self.cleaned_data["players"]
            if is_ticked and (tournament.real_cards or not each.is_guest):
                entries.enter(organiser, tournament.public_id, each.public_id)
        for name in self.cleaned_data["guests"].split(",") if tournament.real_cards else ():
            if name.strip():
                entries.enter(organiser, tournament.public_id, name, add_guest=True)


class FinishForm(Form):
    leave_unplayed = forms.BooleanField(label="Leave those out, with no points for anyone")


def _then_show(request: HttpRequest, public_id: str, act: Callable[[], object]) -> HttpResponse:
    page = reverse("tournament", args=[public_id])

    def acting() -> HttpResponse:
        act()
        return redirect(page)

    return run_or_redirect(request, acting, page)


@post_action
def enter(request: HttpRequest, public_id: str) -> HttpResponse:
    actor, name = current_player(request), clean_line(request.POST.get("player", ""))
    return _then_show(request, public_id, lambda: entries.enter(actor, public_id, name))


@post_action
def start(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser = current_player(request)
    return _then_show(request, public_id, lambda: running.start_tournament(organiser, public_id))


@post_action
def seat_round(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser, round = current_player(request), parse_int(request.POST.get("round"), "round", 0)
    return _then_show(request, public_id, lambda: running.seat_round(organiser, public_id, round))


@post_action
def add_table(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser, players = current_player(request), request.POST.getlist("players")[: most_seats()]
    return _then_show(
        request, public_id, lambda: reseating.add_table(organiser, public_id, players)
    )


@post_action
def reseat_final(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser = current_player(request)
    return _then_show(request, public_id, lambda: reseating.reseat_final(organiser, public_id))


@login_required
def add_entrants(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser = current_player(request)
    tournament = get_organised_tournament(organiser, public_id)
    form, present = EntrantsForm(post_data(request)), list(present_players(tournament))
    # Someone who enters while the form is open is still a choice when it comes back.
    form.offer(
        tournament.club, with_guests=tournament.real_cards, but=() if form.is_bound else present
    )

    @transaction.atomic
    def act(**fields: Any) -> HttpResponse:
        form.enter_all(organiser, tournament)
        return redirect(tournament)

    context = {"tournament": tournament, "present": present}
    return handle_form(request, form, act, "tournaments/entrants.html", **context)


@login_required
def withdraw(request: HttpRequest, public_id: str, player: str) -> HttpResponse:
    actor = current_player(request)
    tournament = get_tournament(actor, public_id)
    require_member(actor, tournament.club)
    if (leaver := get_person(tournament.club, player)) != actor:
        require_organiser(actor, tournament.club)
    return confirm(
        request,
        lambda: _then_show(request, public_id, lambda: entries.withdraw(actor, public_id, player)),
        heading=f"Withdraw {'' if leaver == actor else leaver} from {tournament}?",
        lead=" ".join(after_withdrawal(overview_of(tournament), leaver, is_own=leaver == actor)),
        button="Withdraw",
        cancel=tournament.get_absolute_url(),
    )


@login_required
def finish(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser = current_player(request)
    tournament = get_organised_tournament(organiser, public_id)
    lacking = overview_of(tournament).titles_lacking_results
    form = FinishForm(post_data(request))
    if not lacking:
        del form.fields["leave_unplayed"]

    def act(leave_unplayed: bool = False) -> HttpResponse:
        return redirect(running.finish_early(organiser, public_id, leave_unplayed=leave_unplayed))

    named = listed(lacking) if 0 < len(lacking) < 4 else f"{len(lacking)} tables"
    return handle_form(
        request,
        form,
        act,
        heading=f"End {tournament} now?",
        lead="The standings become final as they are, and the leader wins.",
        warnings=[f"No result yet: {named}."] * bool(lacking),
        button="End it",
        cancel=tournament.get_absolute_url(),
    )


@login_required
def cancel(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser = current_player(request)
    tournament = get_organised_tournament(organiser, public_id)
    return confirm(
        request,
        lambda: redirect(running.cancel_tournament(organiser, public_id)),
        heading=f"Call off {tournament}?",
        lead="It will have no winner. Its matches stay, and those being played go on.",
        button="Call it off",
        cancel=tournament.get_absolute_url(),
    )


@login_required
def delete(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser = current_player(request)
    tournament = get_organised_tournament(organiser, public_id)

    def act() -> HttpResponse:
        setup.delete_tournament(organiser, public_id)
        news = f"{tournament} is deleted."
        return redirect_with_message(request, news, "club-tournaments", tournament.club.slug)

    return confirm(
        request,
        act,
        heading=f"Delete {tournament}?",
        lead="Its entries, its tables and its talk go with it, for good.",
        button="Delete it",
        cancel=tournament.get_absolute_url(),
    )
