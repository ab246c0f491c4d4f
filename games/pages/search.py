"""Finding past matches: a club's, or your own."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.errors import Malformed
from games.models import Match, Status
from games.pages.clubs import club_context
from games.pages.forms import DayField, Form, LineField
from games.pages.handling import visitor, whole_number
from games.rules.registry import game_choices
from games.selectors import clubs, match_lists
from games.selectors.search import Outcome, search

PAGE = 25


class SearchForm(Form):
    player = LineField(required=False, widget=forms.TextInput({"list": "people"}))
    game = forms.ChoiceField(choices=lambda: [("", "Either"), *game_choices()], required=False)
    result = forms.ChoiceField(choices=[("", "Any"), *Outcome.choices], required=False)
    first_day = DayField(label="From", required=False)
    last_day = DayField(label="To", required=False)


@login_required
@require_safe
def own_matches(request: HttpRequest) -> HttpResponse:
    context = _found(request, match_lists.matches_of(visitor(request)), {})
    return render(request, "games/own_search.html", context)


@require_safe
def club_matches(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    club = context["club"]
    context["people"] = clubs.people_of(club)
    context = _found(request, match_lists.matches_in(club), context)
    return render(request, "games/club_search.html", context)


def _found(request: HttpRequest, among: QuerySet[Match], context: dict[str, Any]) -> dict[str, Any]:
    form, page = SearchForm(request.GET), max(whole_number(request, "page", 1), 1)
    found: list[Match] = []
    if form.is_valid():
        is_abandoned = form.cleaned_data["result"] == Outcome.ABANDONED
        over = match_lists.latest_ended(
            among, Status.ABANDONED if is_abandoned else Status.FINISHED
        )
        try:
            fitting = search(over, request.user, context.get("club"), **form.cleaned_data)
            # One more than a page tells whether there is another, with no count of them all.
            found = list(fitting[(page - 1) * PAGE :][: PAGE + 1])
        except Malformed as refusal:
            form.add_error(None, refusal.detail)
    later = page + 1 if len(found) > PAGE else None
    return context | {"form": form, "found": found[:PAGE], "page": page, "next_page": later}
