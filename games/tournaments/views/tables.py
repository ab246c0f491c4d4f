"""The forms for one table: its result, settling it, and swapping one of its players."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.clubs.selectors import get_tournament, is_organiser
from games.history.services.offline_results import parse_play
from games.history.views.results import PlacingsForm, as_typed
from games.models import Player
from games.tournaments.selectors.lookups import get_organised_tournament, get_table, present_players
from games.tournaments.services import reseating, tables
from games.web.forms import Form
from games.web.helpers import (
    current_player,
    handle_form,
    post_data,
    posted_version,
    redirect_with_message,
)


def _choices(players: Iterable[Player]) -> list[tuple[str, str]]:
    return [(each.public_id, each.username) for each in sorted(players, key=lambda p: p.name_key)]


@login_required
@never_cache
def enter_result(request: HttpRequest, public_id: str, table: str) -> HttpResponse:
    reporter = current_player(request)
    tournament = get_tournament(reporter, public_id)
    found, club = get_table(tournament, table), tournament.club
    tables.require_may_report(reporter, found)
    form = PlacingsForm(post_data(request), initial=as_typed(found.match) if found.match else None)

    def act(**fields: Any) -> HttpResponse:
        placings = form.placings()
        play, _ = parse_play(club, tournament.game, club.today(), placings, table=found)
        form.require_sure(play)
        tables.put_result(reporter, public_id, table, placings, posted_version(request))
        return redirect_with_message(request, "The result is in.", tournament)

    names = [each.username for each in found.players]
    context = {
        "editing": found,
        "heading": found,
        "games": [tournament.rules],
        "flags": found.match.flags.all() if found.match and is_organiser(reporter, club) else (),
        "names": names,
        "names_to_tap": names,
        "cancel": tournament.get_absolute_url(),
    }
    return handle_form(request, form, act, "history/result_form.html", **context)


class SettleForm(Form):
    absent = forms.MultipleChoiceField(
        label="Who did not turn up?", required=False, widget=forms.CheckboxSelectMultiple
    )


@login_required
def settle(request: HttpRequest, public_id: str, table: str) -> HttpResponse:
    organiser = current_player(request)
    tournament = get_organised_tournament(organiser, public_id)
    found, form = get_table(tournament, table), SettleForm(post_data(request))
    form.initial["absent"] = [a.player.public_id for a in found.assignments.all() if a.was_absent]
    form.set_choices(absent=_choices(found.players))

    def act(absent: list[str]) -> HttpResponse:
        tables.settle_table(organiser, public_id, table, absent, posted_version(request))
        return redirect_with_message(request, "The table is settled.", tournament)

    return handle_form(
        request,
        form,
        act,
        editing=found,
        heading=f"Settle {str(found).lower()}",
        lead="For a table that cannot finish. It becomes a draw: those who were there get the mean "
        "points, and the absent get none. It changes no rating.",
        button="Settle it",
        cancel=tournament.get_absolute_url(),
    )


NOBODY_TO_SWAP = (
    "Nobody else is entered. Enter a stand-in first: in the last round, that takes one more round "
    "in Settings, which you can take off again."
)


class SwapForm(Form):
    leaving = forms.ChoiceField(label="Who leaves this table")
    arriving = forms.ChoiceField(label="And changes places with")
    withdraw = forms.BooleanField(
        label="Withdraw the one who leaves: they have not come, or have gone", required=False
    )


@login_required
def swap(request: HttpRequest, public_id: str, table: str) -> HttpResponse:
    organiser = current_player(request)
    tournament = get_organised_tournament(organiser, public_id)
    found, form = get_table(tournament, table), SwapForm(post_data(request))
    others = _choices(each for each in present_players(tournament) if each not in found.players)
    seated = tournament.assignments.filter(round=found.round, table__isnull=False)
    places = {
        pk: f"table {n}" for pk, n in seated.values_list("player__public_id", "table__number")
    }
    arriving = [(pk, f"{name} ({places.get(pk, 'no table')})") for pk, name in others]
    # Those with no table come first, since the usual swap is for a no-show.
    arriving.sort(key=lambda choice: choice[0] in places)
    unchosen = ("", "Choose someone")
    form.set_choices(leaving=[unchosen, *_choices(found.players)], arriving=[unchosen, *arriving])

    def act(**asked: Any) -> HttpResponse:
        reseating.swap_players(
            organiser, public_id, table, **asked, version=posted_version(request)
        )
        return redirect_with_message(request, "They have changed places.", tournament)

    return handle_form(
        request,
        form,
        act,
        editing=found,
        heading=f"Swap a player of {str(found).lower()}",
        lead="One who is left with no table gets no points for this round."
        + " The matches at their tables start again." * (not tournament.real_cards),
        warnings=[] if arriving else [NOBODY_TO_SWAP],
        button="Swap them",
        cancel=tournament.get_absolute_url(),
    )
