"""The form that sets up a tournament, with its first entrants."""

import re
from datetime import date
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from games.clubs.selectors import get_organised_club
from games.matches.views.new_match import PACES, GameForm
from games.models import Club, Match, Tournament
from games.models.fields import digest_of
from games.rules.record import YEARS
from games.rules.registry import formats, most_seats
from games.tournaments.services import setup
from games.tournaments.services.setup import DEFAULTS, TournamentRequest
from games.tournaments.views.actions import EntrantsForm
from games.web.forms import DayField, LineField, key_field
from games.web.helpers import current_player, handle_form, post_data

LEAGUE, CUP = Tournament.Format.LEAGUE, Tournament.Format.CUP
KINDS = {
    "cards": ("A cup night, with real cards", "Rounds at real tables. Players enter the results."),
    "phones": ("A cup night, on phones", "Rounds played here, on one evening."),
    "league": ("A league", "Played here over days. Matches start by themselves."),
}
CUP_PACE = 60


def _count(label: str, values: range, initial: object) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=values[0], max_value=values[-1], initial=initial
    )


def _pace(initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Time for a move", choices=PACES, coerce=int, initial=initial
    )


class NewTournamentForm(GameForm, EntrantsForm):
    name = LineField.like(
        Tournament, "name", required=False, help_text="Or it is named after today."
    )
    kind = forms.ChoiceField(choices=[(key, key) for key in KINDS], initial="cards")
    rounds = _count("Rounds", setup.ROUNDS, DEFAULTS[CUP]["rounds"])
    final_table = forms.BooleanField(label="Then a final of the leaders", required=False)
    cup_pace = _pace(CUP_PACE)
    matches_each = _count("Matches each", setup.MATCHES_EACH, DEFAULTS[LEAGUE]["matches_each"])
    at_once = _count("At once, at most", setup.AT_ONCE, DEFAULTS[LEAGUE]["at_once"])
    league_pace = _pace(Match.DEFAULT_TURN_SECONDS)
    last_day = DayField(label="Last day, if any", required=False)
    table_size = _count("Most seats at a table", setup.TABLE_SIZES, setup.TABLE_SIZE)
    points = forms.CharField(
        label="Points by place",
        required=False,
        max_length=100,
        help_text="Such as 5, 3, 1. Leave it empty for a scale that is fair at any size of table.",
    )
    key = key_field()

    def unused_fields(self) -> list[str]:
        game, _ = formats().get(self.cleaned_data.get("format", ""), (None, None))
        unused = super().unused_fields() + ["table_size"] * bool(game and len(game.seats) == 1)
        if self.cleaned_data.get("kind") == "league":
            return [*unused, "rounds", "cup_pace"]
        return [*unused, "matches_each", "at_once", "league_pace", "last_day"]

    def clean_points(self) -> list[float] | None:
        typed = [each for each in re.split(r"[,;/\s]+", self.cleaned_data["points"]) if each]
        if len(typed) > most_seats() or not all(
            re.fullmatch(r"-?\d{1,3}(\.\d+)?", t) for t in typed
        ):
            raise forms.ValidationError(f"Give up to {most_seats()} numbers, such as 5, 3, 1.")
        return list(map(float, typed)) or None

    def clean_last_day(self) -> date | None:
        day: date | None = self.cleaned_data["last_day"]
        if day and day.year not in YEARS:
            raise forms.ValidationError("Check the year.")
        return day

    def as_request(self, club: Club) -> TournamentRequest:
        typed, (game, options) = self.cleaned_data, self.game_and_options()
        own: dict[str, Any]
        if typed["kind"] == "league":
            name, own = f"{game.title} league, {club.today():%B %Y}", {"format": LEAGUE}
            own |= {key: typed[key] for key in ("matches_each", "at_once")}
            own["ends_at"] = typed["last_day"] and club.span_of(typed["last_day"])[1]
            own["turn_seconds"] = typed["league_pace"]
        else:
            name, own = f"{game.title} cup, {club.today().day} {club.today():%B}", {"format": CUP}
            own |= {key: typed[key] for key in ("rounds", "final_table")}
            own |= {"real_cards": typed["kind"] == "cards", "turn_seconds": typed["cup_pace"]}
        size = typed["table_size"] if len(game.seats) > 1 else None
        return TournamentRequest(
            typed["name"] or name,
            game.key,
            options=options,
            table_size=size,
            points=typed["points"],
            **own,
        )


@login_required
@never_cache
def new_tournament(request: HttpRequest, slug: str) -> HttpResponse:
    organiser = current_player(request)
    club = get_organised_club(organiser, slug)
    form = NewTournamentForm(post_data(request))
    form.offer(club, with_guests=True)

    @transaction.atomic
    def act(key: str, **fields: Any) -> HttpResponse:
        asked = form.as_request(club)
        # A form that is sent twice makes one tournament, and one that is changed makes another.
        tournament = setup.create_tournament(
            organiser, slug, asked, f"{key}:{digest_of(repr(asked))}"
        )
        form.enter_all(organiser, tournament)
        return redirect(tournament)

    context = {"club": club, "kinds": KINDS.items(), "formats": formats().items()}
    return handle_form(request, form, act, "tournaments/new_tournament.html", **context)
