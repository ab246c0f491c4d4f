"""A list of cases, as a page shows it."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.cases.selectors import Finder, ListedCase, latest_cases
from analytics.scopes.views import preview
from games.matches.selectors.story import Moment, Story

PAGE = 20


def _with_moments(cases: Sequence[ListedCase]) -> list[tuple[ListedCase, Moment]]:
    """Each beside the turn or trick that holds it."""
    stories = {match: Story(match) for match in {case.match for case in cases}}
    return [(c, stories[c.match].moment_of(c.n)) for c in cases]


def cases_page(
    request: HttpRequest, context: dict[str, Any], finder: Finder, heading: str
) -> HttpResponse:
    scope = context["scope"]
    page = latest_cases(scope, finder, request.GET.get("cursor", ""), PAGE)
    context |= {
        "heading": heading,
        "cases": _with_moments(page.cases),
        "next": page.next and str(page.next),
        "looked_back_to": page.next and scope.club.day_of(page.next.finished_at),
        "preview": preview(scope, heading, "Each leads to that position in its match’s review."),
    }
    return render(request, "cases/cases.html", context)
