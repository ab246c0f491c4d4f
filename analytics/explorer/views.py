"""The explorer's page, on which every choice is a link, and its lists of cases."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from analytics.cases.views import cases_page
from analytics.explorer import selectors
from analytics.ratings.selectors.leaderboards import people_to_offer
from analytics.scopes.selectors import Scope
from analytics.scopes.views import preview, scope_and_context
from analytics.shared.explorer import Control, Filters, chosen, one_of
from games.rules.registry import get_game

IN_THE_FORM = ("game", "season", "player")
ENDINGS = {"true": ", whose player won", "false": ", whose player did not win", "": ""}


@require_safe
def explorer_page(request: HttpRequest, slug: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    query = request.GET.dict()
    scope = selectors.by_strength(scope, query)
    question, counted = selectors.question_in(scope.game, query), selectors.tallied(scope)
    answer = selectors.answer(scope, question, counted)
    controls = [*question.controls(counted.table), *_own_controls(scope, query)]
    tucked_away = [each for each in controls if each.is_tucked_away]
    asked = _asked(scope, query)
    heading = scope.narrowing(capfirst(question.words))
    context |= {
        "scope": scope,
        "asked": asked,
        "kept": {name: value for name, value in asked.items() if name not in IN_THE_FORM},
        "heading": heading,
        "who": scope.player or capfirst(scope.among_in_words or "the club"),
        "answer": answer,
        "controls": [each for each in controls if each.choices and not each.is_tucked_away],
        "tucked_away": tucked_away,
        "is_untucked": any(each.is_in_use for each in tucked_away),
        "people": people_to_offer(scope),
        "preview": preview(scope, heading, answer["summary"]),
    }
    return render(request, "explorer/explorer.html", context)


def _asked(scope: Scope, query: Filters) -> dict[str, str]:
    """The whole question, with nothing else that the address may hold."""
    names = (*selectors.explorer_of(scope.game).filters, "strength")
    return scope.query | {name: query[name] for name in names if query.get(name)}


def _own_controls(scope: Scope, query: Filters) -> list[Control]:
    seats = get_game(scope.game).seats
    sizes = {"": "Any", **{str(size): str(size) for size in seats}}
    strengths = {"": "All", "stronger": "Stronger half", "weaker": "Weaker half"}
    tables = one_of("players", sizes, str(scope.table_size or "")) if len(seats) > 1 else []
    halves = one_of("strength", strengths, chosen(query, "strength", selectors.STRENGTHS))
    return [
        Control("Players at the table", tables),
        Control(
            "Players, by their rating now",
            halves,
            is_tucked_away=True,
            is_in_use=scope.among is not None,
        ),
    ]


@require_safe
def explorer_cases_page(request: HttpRequest, slug: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    query = request.GET.dict()
    context["scope"] = scope = selectors.by_strength(scope, query)
    question = selectors.question_in(scope.game, query, is_for_cases=True)
    find = selectors.finder(scope.game, question, query)
    heading = scope.narrowing(capfirst(question.words)) + ENDINGS[chosen(query, "won", ENDINGS)]
    back = reverse("explorer", args=[slug], query=_asked(scope, query))
    return cases_page(request, context | {"up": ("The explorer", back)}, find, heading)
