"""The pages that search past matches: a club's, or your own."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.bots import BOTS
from games.clubs.selectors import people_of
from games.clubs.views import club_context
from games.errors import Malformed
from games.matches.selectors import match_lists
from games.matches.selectors.search import Outcome, search_matches
from games.models import Club, Match, Player
from games.names import display_name, name_key
from games.rules.registry import game_choices
from games.web.forms import DayField, Form, LineField
from games.web.pagination import paginate

PAGE = 25


class SearchForm(Form):
    player = LineField(required=False, widget=forms.TextInput({"list": "people"}))
    game = forms.ChoiceField(choices=lambda: [("", "Either"), *game_choices()], required=False)
    result = forms.ChoiceField(choices=[("", "Any"), *Outcome.choices], required=False)
    first_day = DayField(label="From", required=False)
    last_day = DayField(label="To", required=False)

    def clean_player(self) -> str:
        """Takes a bot by the name that the pages show, unless a person has that name."""
        typed: str = self.cleaned_data["player"]
        bot = {name_key(display_name(bot)): bot for bot in BOTS}.get(name_key(typed))
        return (
            bot if bot and not Player.objects.filter(name_key=name_key(typed)).exists() else typed
        )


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
    form, found = SearchForm(request.GET), Match.objects.none()
    if form.is_valid():
        asked = form.cleaned_data
        try:
            found = match_lists.latest_ended(search_matches(request.user, club, **asked))
        except Malformed as refusal:
            form.add_error(None, refusal.detail)
    return {"form": form, "page": paginate(request, found, PAGE)}
