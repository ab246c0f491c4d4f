"""The form for an offline result."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.clubs.selectors import get_organised_club, people_of, require_organiser
from games.history.formats.results.plays import Placing
from games.history.services import offline_results
from games.matches.selectors.lookups import get_match
from games.models import Club
from games.models.fields import unguessable_id
from games.rules.record import SCORES
from games.rules.registry import game_choices, most_seats
from games.web.forms import DayField, Form, LineField
from games.web.helpers import current_player, handle_form, post_data, redirect_with_message


class ResultForm(Form):
    game = forms.ChoiceField(choices=game_choices)
    day = DayField(label="Played on")
    key = forms.SlugField(max_length=16, widget=forms.HiddenInput, initial=unguessable_id)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seats = range(1, most_seats() + 1)
        for n in self.seats:
            row: dict[str, forms.Field] = {
                "name": LineField(max_length=200, widget=forms.TextInput({"list": "people"})),
                "place": forms.IntegerField(min_value=1, max_value=len(self.seats)),
                "score": forms.IntegerField(min_value=SCORES[0], max_value=SCORES[-1]),
            }
            for part, field in row.items():
                field.required = False
                field.widget.attrs["aria-label"] = f"{part.capitalize()} of player {n}"
                self.fields[f"{part}_{n}"] = field

    def rows(self) -> Iterator[list[forms.BoundField]]:
        return ([self[f"{part}_{n}"] for part in ("name", "place", "score")] for n in self.seats)

    def placings(self) -> list[Placing]:
        typed = ([self.cleaned_data[field.name] for field in row] for row in self.rows())
        return [Placing(*row) for row in typed if row != ["", None, None]]


@login_required
@never_cache
def enter_result(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)
    form = ResultForm(post_data(request), initial={"day": club.now().date()})

    def act(game: str, day: Any, key: str, **rows: Any) -> HttpResponse:
        match = offline_results.enter_result(
            current_player(request), slug, game, day, form.placings(), key
        )
        return redirect_with_message(request, "The result is entered.", match)

    return handle_form(request, form, act, **_page_options(club, "Enter a result"))


@login_required
def correct_result(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    club = require_organiser(request.user, match.club)
    offline_results.require_offline_result(match)
    initial: dict[str, Any] = {"game": match.game, "day": match.day}
    for n, seat in enumerate(match.seats.order_by("rank"), start=1):
        initial |= {f"name_{n}": seat.name, f"place_{n}": seat.rank, f"score_{n}": seat.score}
    form = ResultForm(post_data(request), initial=initial)

    def act(game: str, day: Any, **rest: Any) -> HttpResponse:
        offline_results.correct_result(current_player(request), id, game, day, form.placings())
        return redirect_with_message(request, "The result is corrected.", match)

    return handle_form(request, form, act, **_page_options(club, "Correct the result"))


def _page_options(club: Club, heading: str) -> dict[str, Any]:
    return {
        "template": "history/result_form.html",
        "heading": heading,
        "people": people_of(club),
    }
