"""The forms that set up a tournament, with its first entrants, and that change its settings."""

import re
from dataclasses import asdict
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from games.clubs.selectors import get_organised_club
from games.errors import Malformed
from games.matches.selectors.words import duration
from games.matches.views.new_match import PACES, GameForm
from games.models import Club, Match, Tournament
from games.models.fields import digest_of
from games.rules.record import YEARS
from games.rules.registry import formats, most_seats
from games.tournaments.selectors.lookups import get_organised_tournament
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.selectors.settings import why_fixed
from games.tournaments.services import setup
from games.tournaments.services.setup import DEFAULTS, TournamentRequest
from games.tournaments.views.actions import EntrantsForm
from games.web.forms import DayField, LineField, key_field
from games.web.helpers import (
    current_player,
    handle_form,
    post_data,
    posted_version,
    redirect_with_message,
)

LEAGUE, CUP = Tournament.Format.LEAGUE, Tournament.Format.CUP
KINDS = {
    "cards": ("A cup night, with real cards", "Rounds at real tables. Players enter the results."),
    "phones": ("A cup night, on phones", "Rounds played here, on one evening."),
    "league": ("A league", "Played here over days. Matches start by themselves."),
}
CUP_PACE = 60
SETTING_OF = {"cup_pace": "turn_seconds", "league_pace": "turn_seconds", "last_day": "ends_at"}


def _count(label: str, values: range, initial: object) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=values[0], max_value=values[-1], initial=initial
    )


def _pace(initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Time for a move", choices=PACES, coerce=int, initial=initial
    )


class SettingsForm(GameForm):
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

    def unused_fields(self) -> list[str]:
        game, _ = formats().get(self.cleaned_data.get("format", ""), (None, None))
        unused = super().unused_fields() + ["table_size"] * bool(game and len(game.seats) == 1)
        if self.cleaned_data.get("kind") == "league":
            return [*unused, "rounds", "cup_pace"]
        unused += ["cup_pace"] * (self.cleaned_data.get("kind") == "cards")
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


class NewTournamentForm(SettingsForm, EntrantsForm):
    key = key_field()


class EditTournamentForm(SettingsForm):
    """A field that is left as it was changes nothing, even where it shows a setting roughly."""

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, initial=_as_typed(tournament))
        self.tournament = tournament
        self.fields["name"].required, self.fields["name"].help_text = True, ""
        pace = {tournament.turn_seconds: duration(tournament.turn_length)}
        paces = sorted((pace | PACES).items())
        self.set_choices(cup_pace=paces, league_pace=paces)
        if tournament.started_at:
            # The start may have raised it past what can be asked for.
            self.fields["matches_each"] = forms.IntegerField(required=False)
        for name, field in self.fields.items():
            # A form that was opened before the start must be told what can no longer change.
            is_fixed = why_fixed(tournament, SETTING_OF.get(name, name))
            field.disabled = bool(is_fixed) and name not in (data or ())

    def require_sure_of_an_end(self, changes: dict[str, Any]) -> None:
        """Asks once, since a cup that has ended cannot go on."""
        cup = self.tournament
        is_last = cup.round == (changes["rounds"] or 0) + changes["final_table"]
        self.would_end = is_last and bool(overview_of(cup).next_round)
        if self.would_end and "sure" not in self.data:
            raise Malformed(
                f"Round {cup.round} is played, so this ends the cup now, for good. "
                "Save them again if you mean that."
            )

    def changes(self) -> dict[str, Any]:
        asked = asdict(self.as_request(self.tournament.club))
        if "last_day" not in self.changed_data and asked["format"] == self.tournament.format:
            del asked["ends_at"]
        return asked


def _as_typed(tournament: Tournament) -> dict[str, Any]:
    game, club, is_league = tournament.rules, tournament.club, tournament.is_league
    offered = {key: each for key, (own, each) in formats().items() if own.key == game.key}
    same = (
        key
        for key, each in offered.items()
        if game.parse_options(each.options) == tournament.options
    )
    format = next(same, next(iter(offered)))
    implied = game.parse_options(offered[format].options)
    typed = {
        "name": tournament.name,
        "kind": "league" if is_league else "cards" if tournament.real_cards else "phones",
        "format": format,
        "league_pace" if is_league else "cup_pace": tournament.turn_seconds,
        "last_day": tournament.ends_at and club.day_of(tournament.ends_at - timedelta.resolution),
        "points": ", ".join(f"{each:.15g}" for each in tournament.points or ()),
    }
    for name in ("rounds", "final_table", "matches_each", "at_once", "table_size"):
        typed[name] = getattr(tournament, name)
    for option in game.options:
        value = tournament.options[option.name]
        if value != implied[option.name] or not isinstance(option.values, range):
            typed[f"{game.key}_{option.name}"] = value
    return {name: value for name, value in typed.items() if value is not None}


def _page(club: Club) -> dict[str, Any]:
    template = "tournaments/settings.html"
    return {
        "template": template,
        "club": club,
        "kinds": KINDS.items(),
        "formats": formats().items(),
    }


@login_required
@never_cache
def edit_tournament(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser = current_player(request)
    tournament = get_organised_tournament(organiser, public_id)
    form = EditTournamentForm(post_data(request), tournament)

    def act(**fields: Any) -> HttpResponse:
        changes = form.changes()
        form.require_sure_of_an_end(changes)
        setup.edit_tournament(organiser, public_id, posted_version(request), **changes)
        return redirect_with_message(request, "The settings are saved.", tournament)

    context: dict[str, Any] = {
        "editing": tournament,
        "is_fixed": why_fixed(tournament, "game"),
        "can_delete": not setup.has_been_played(tournament),
    }
    return handle_form(request, form, act, **context, **_page(tournament.club))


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

    return handle_form(request, form, act, **_page(club))
