"""The pages that search past matches: a club's, or your own."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.clubs.selectors import people_of
from games.clubs.views import club_context
from games.errors import Malformed
from games.matches.selectors import match_lists
from games.matches.selectors.search import Outcome, Who, names_like, search_matches, two_names_like
from games.models import Club, Match, Player
from games.names import display_name
from games.rules.registry import game_choices
from games.web.forms import DayField, Form, LineField
from games.web.pagination import paginate

PAGE = 25
OUTCOMES = [
    ("", "Any"),
    (
        "For the player named, or else you",
        [(each.value, each.label) for each in (Outcome.WON, Outcome.LOST)],
    ),
    (
        "Against the opponent",
        [(each.value, each.label) for each in (Outcome.AHEAD, Outcome.LEVEL, Outcome.BEHIND)],
    ),
    ("With no result", [(each.value, each.label) for each in (Outcome.VOIDED, Outcome.ABANDONED)]),
]
DID: dict[str, tuple[str, str]] = {
    Outcome.WON: ("won", "against"),
    Outcome.LOST: ("lost", "against"),
    Outcome.AHEAD: ("finished", "ahead of"),
    Outcome.LEVEL: ("finished", "level with"),
    Outcome.BEHIND: ("finished", "behind"),
}


class SearchForm(Form):
    player = LineField(required=False, widget=forms.TextInput({"list": "people"}))
    opponent = LineField(required=False, widget=forms.TextInput({"list": "people"}))
    game = forms.ChoiceField(choices=lambda: [("", "Either"), *game_choices()], required=False)
    result = forms.ChoiceField(choices=OUTCOMES, required=False)
    season = LineField(required=False)
    first_day = DayField(label="From", required=False)
    last_day = DayField(label="To", required=False)
    counted = forms.NullBooleanField(
        label="Matches",
        widget=forms.Select(
            choices=[("", "All"), ("true", "Rated only"), ("false", "Unrated only")]
        ),
    )

    def __init__(self, query: QueryDict, club: Club | None) -> None:
        super().__init__(query)
        if seasons := list(club.seasons.values_list("public_id", "name")) if club else []:
            self.fields["season"].widget = forms.Select(choices=[("", "All time"), *seasons])
        else:
            del self.fields["season"]


@login_required
@require_safe
def own_matches(request: HttpRequest) -> HttpResponse:
    context = _search(request, None)
    return render(request, "matches/own_search.html", context)


@require_safe
def club_matches(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    club = context["club"]
    context["people"] = people_of(club)
    context |= _search(request, club)
    return render(request, "matches/club_search.html", context)


def _search(request: HttpRequest, club: Club | None) -> dict[str, Any]:
    form, found = SearchForm(request.GET, club), Match.objects.none()
    names: list[Who] = []
    opponents: list[Who] = []
    if form.is_valid():
        asked = dict(form.cleaned_data)
        try:
            if typed := asked.pop("player"):
                names, opponents = two_names_like(request.user, club, typed)
            if typed := asked.pop("opponent"):
                if opponents:
                    raise Malformed("A search takes two players at most: one, and an opponent.")
                opponents = names_like(request.user, club, typed)
            if names == opponents and any(isinstance(each, Player) for each in names):
                raise Malformed("The player and the opponent are the same person.")
            found = search_matches(request.user, club, players=names, opponents=opponents, **asked)
            found = match_lists.latest_ended(found)
        except Malformed as refusal:
            form.add_error(None, refusal.detail)
    return {
        "form": form,
        "names": [display_name(str(each)) for each in names],
        "opponents": [display_name(str(each)) for each in opponents],
        "did": DID.get(request.GET.get("result", "")),
        "page": paginate(request, found, PAGE),
    }
