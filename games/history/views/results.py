"""The form for an offline result."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.clubs.selectors import is_organiser, require_organiser
from games.errors import Malformed
from games.history.formats.results.ranking import NoOutcome, Placing, rank
from games.history.selectors.results import names_to_pick
from games.history.services import offline_results
from games.matches.selectors.lookups import get_match, keyed_matches
from games.matches.selectors.match_lists import results_in
from games.models import Club, Match, Player
from games.models.fields import digest_of, unguessable_id
from games.rules.record import SCORES
from games.rules.registry import game_choices, most_seats
from games.web.forms import DayField, Form, LineField
from games.web.helpers import current_player, handle_form, post_data, redirect_with_message

MOST_TO_TAP = 24


class PlacingsForm(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.doubts: Sequence[str] = ()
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

    @property
    def doubts_digest(self) -> str:
        return digest_of(self.doubts)

    def require_sure(self, doubts: Sequence[str]) -> None:
        """Shows the doubts once. They count as seen when the form comes back with their digest."""
        self.doubts = doubts
        if doubts and self.data.get("sure") != self.doubts_digest:
            raise Malformed("It is not saved yet. Mend it, or save it as it is.")


class ResultForm(PlacingsForm):
    game = forms.ChoiceField(choices=game_choices)
    day = DayField(label="Played on")
    key = forms.SlugField(max_length=16, widget=forms.HiddenInput, initial=unguessable_id)

    def result(self) -> dict[str, Any]:
        game, day = self.cleaned_data["game"], self.cleaned_data["day"]
        return {"game": game, "day": day, "placings": self.placings()}


@login_required
@never_cache
def enter_result(request: HttpRequest, slug: str) -> HttpResponse:
    reporter = current_player(request)
    club = offline_results.get_club_to_report_in(reporter, slug)
    latest = results_in(club).first()
    initial = {"day": club.now().date(), "game": latest and latest.game}
    form = ResultForm(post_data(request), initial=initial)

    def act(key: str, **fields: Any) -> HttpResponse:
        # A form that is sent twice is no second game.
        if not keyed_matches(reporter, key).exists():
            form.require_sure(offline_results.doubts_about_result(reporter, club, **form.result()))
        match = offline_results.enter_result(reporter, slug, **form.result(), key=key)
        return redirect_with_message(request, "The result is entered.", match)

    return handle_form(request, form, act, **_page_options(reporter, club, "Enter a result"))


@login_required
def correct_result(request: HttpRequest, id: str) -> HttpResponse:
    organiser, match = current_player(request), get_match(request.user, id)
    club = require_organiser(organiser, match.club)
    offline_results.require_offline_result(match)
    form = ResultForm(post_data(request), initial=as_typed(match))

    def act(**fields: Any) -> HttpResponse:
        result = form.result()
        form.require_sure(
            offline_results.doubts_about_result(organiser, club, **result, correcting=match)
        )
        offline_results.correct_result(organiser, id, **result)
        return redirect_with_message(request, "The result is corrected.", match)

    options = _page_options(organiser, club, "Correct the result")
    return handle_form(request, form, act, flags=match.flags.select_related("player"), **options)


def as_typed(match: Match) -> dict[str, Any]:
    """Places that follow from the scores are left empty, so that they follow a corrected score."""
    seats = sorted(match.seat_list, key=lambda seat: seat.rank or 0)
    by_scores = None
    with suppress(NoOutcome):
        by_scores = rank(match.rules, [Placing(str(seat), score=seat.score) for seat in seats])
    follows = by_scores == [seat.rank for seat in seats]
    initial: dict[str, Any] = {"game": match.game, "day": match.day}
    for n, seat in enumerate(seats, start=1):
        place = None if follows else seat.rank
        initial |= {f"name_{n}": seat.name, f"place_{n}": place, f"score_{n}": seat.score}
    return initial


def _page_options(reporter: Player, club: Club, heading: str) -> dict[str, Any]:
    names = names_to_pick(club, reporter)
    return {
        "template": "history/result_form.html",
        "heading": heading,
        "names": names,
        "names_to_tap": names[:MOST_TO_TAP],
        "is_organiser": is_organiser(reporter, club),
    }
