"""The form for an offline result."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.clubs.selectors import is_organiser, require_organiser
from games.errors import Malformed, Refusal
from games.history.formats.results.plays import Play
from games.history.formats.results.ranking import NoOutcome, Placing, rank
from games.history.selectors.results import names_to_pick
from games.history.services import offline_results
from games.matches.selectors.lookups import get_match, keyed_matches
from games.matches.selectors.match_lists import results_in
from games.matches.views.detail import match_context
from games.models import Club, Match, Player
from games.models.fields import digest_of
from games.names import MAX_LOOKUP_LENGTH
from games.rules.record import SCORES
from games.rules.registry import all_games, game_choices, most_seats
from games.web.forms import DayField, Form, LineField, key_field
from games.web.helpers import (
    current_player,
    handle_form,
    post_data,
    posted_version,
    redirect_with_message,
)

MOST_TO_TAP = 24


class PlacingsForm(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.doubts: Sequence[str] = ()
        self.can_rank_by_scores = False
        self.seats = range(1, most_seats() + 1)
        for n in self.seats:
            row: dict[str, forms.Field] = {
                "name": LineField(
                    max_length=MAX_LOOKUP_LENGTH, widget=forms.TextInput({"list": "people"})
                ),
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
        placings = [Placing(*row) for row in typed if row != ["", None, None]]
        return [p._replace(place=None) for p in placings] if "by_scores" in self.data else placings

    @property
    def doubts_digest(self) -> str:
        return digest_of(self.doubts)

    def require_sure(self, play: Play, others: Sequence[str] = ()) -> None:
        """Shows the doubts once. They count as seen when the form comes back with their digest."""
        about_order = play.doubt or _level_but_placed_apart(play)
        self.can_rank_by_scores = bool(about_order) and None not in play.scores
        self.doubts = [each for each in (about_order, *others) if each]
        if self.doubts and self.data.get("sure") != self.doubts_digest:
            raise Malformed("It is not saved yet. Mend it, or save it as it is.")


def _level_but_placed_apart(play: Play) -> str:
    seats = sorted(zip(play.ranks, play.names, play.scores, strict=True))
    for (ahead, one, score), (behind, other, theirs) in pairwise(seats):
        if ahead < behind and score == theirs and score is not None and any(play.scores):
            return f"{one} is placed above {other}, though both have {score}."
    return ""


class ResultForm(PlacingsForm):
    game = forms.ChoiceField(choices=game_choices)
    day = DayField(label="Played on")
    key = key_field()

    def result(self) -> dict[str, Any]:
        game, day = self.cleaned_data["game"], self.cleaned_data["day"]
        return {"game": game, "day": day, "placings": self.placings()}


@login_required
@never_cache
def enter_result(request: HttpRequest, slug: str) -> HttpResponse:
    reporter = current_player(request)
    club = offline_results.get_club_to_report_in(reporter, slug)
    form = ResultForm(post_data(request), initial=_blank_result(club))
    # The page puts its key in its address, so that whoever comes Back to it gets no second form.
    key = request.POST.get("key") or request.GET.get("key")
    if key and (saved := keyed_matches(reporter, key).first()):
        return _already_saved(request, form, get_match(reporter, saved.public_id))

    def act(key: str, **fields: Any) -> HttpResponse:
        form.require_sure(*offline_results.doubts_about_result(reporter, club, **form.result()))
        match = offline_results.enter_result(reporter, slug, **form.result(), key=key)
        return redirect_with_message(request, "The result is entered.", match)

    return handle_form(request, form, act, **_page_options(reporter, club, "Enter a result"))


def _blank_result(club: Club) -> dict[str, Any]:
    latest = results_in(club).first()
    return {"day": club.today(), "game": latest and latest.game}


def _already_saved(request: HttpRequest, form: ResultForm, match: Match) -> HttpResponse:
    """A form that is sent twice is no second game, even if it was changed in between."""
    assert match.club is not None
    with suppress(Refusal):
        if form.is_valid():
            play, people = offline_results.parse_play(match.club, **form.result())
            if offline_results.is_as_stored(play, people, match):
                return redirect(match)
    context = match_context(request, match) | {"was_changed": form.is_bound}
    return render(request, "history/result_saved.html", context)


@login_required
@never_cache
def correct_result(request: HttpRequest, id: str) -> HttpResponse:
    organiser, match = current_player(request), get_match(request.user, id)
    club = require_organiser(organiser, match.club)
    offline_results.require_offline_result(match)
    form = ResultForm(post_data(request), initial=as_typed(match))

    def act(**fields: Any) -> HttpResponse:
        result = form.result()
        form.require_sure(
            *offline_results.doubts_about_result(organiser, club, **result, correcting=match)
        )
        saved = offline_results.correct_result(
            organiser, id, **result, version=posted_version(request)
        )
        news = (
            "Nothing was changed." if saved.version == match.version else "The result is corrected."
        )
        return redirect_with_message(request, news, match.tournament or match)

    return handle_form(
        request,
        form,
        act,
        editing=match,
        flags=match.flags.select_related("player"),
        cancel=match.get_absolute_url(),
        **_page_options(organiser, club, "Correct the result"),
    )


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
        "games": all_games(),
        "names": names,
        "names_to_tap": names[:MOST_TO_TAP],
        "is_organiser": is_organiser(reporter, club),
    }
