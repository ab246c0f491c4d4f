"""Holds each query of the API to what the schema says of its route.

A parameter that no view reads would be passed over, and its reply taken for a narrower one.
"""

from collections.abc import Callable
from functools import cache
from itertools import islice
from threading import Lock
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import Truncator
from rest_framework.serializers import BooleanField

from games.errors import Malformed
from games.rules.words import listed
from games.web.problems import problem_response

Parameters = dict[str, dict[str, Any]]
"""The schema of each, by its name."""
MOST_NAMED = 5
_generating = Lock()


class KnownParametersMiddleware(MiddlewareMixin):
    """It comes before the view, so that a write with a bad query changes nothing."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        found = request.resolver_match
        if not (request.path.startswith("/api/") and request.GET and found):
            return None
        if getattr(getattr(found.func, "cls", None), "takes_any_query", False):
            return None
        method = "get" if request.method == "HEAD" else str(request.method).lower()
        if (known := _parameters_of(found.route, found.func).get(method)) is None:
            return None
        faults = (_fault(name, values, known) for name, values in request.GET.lists())
        detail = " ".join(islice(filter(None, faults), MOST_NAMED))
        if request.GET.keys() - known.keys():
            detail += f" It takes {listed(sorted(known) or ['none'])}."
        return problem_response(Malformed(detail)) if detail else None


def _fault(name: str, values: list[str], known: Parameters) -> str | None:
    if name not in known:
        return f"This route has no parameter “{Truncator(name).chars(40)}”."
    if len(values) > 1 and known[name].get("type") != "array":
        return f"Give “{name}” only once."
    truths = BooleanField.TRUE_VALUES | BooleanField.FALSE_VALUES
    if "boolean" in known[name].get("type", ()) and values[0].lower() not in truths:
        return f"“{name}” must be true or false."
    return None


@cache
def _parameters_of(route: str, view: Callable[..., HttpResponse]) -> dict[str, Parameters]:
    """By method. One route at a time, since the whole schema takes a second to make."""
    # Not at the top, so that only a process which answers requests loads it.
    from drf_spectacular.generators import SchemaGenerator

    with _generating:
        generator: Any = SchemaGenerator(patterns=[path(route, view)])  # type: ignore[no-untyped-call]
        paths = generator.get_schema(public=True)["paths"]
    return {
        method: {p["name"]: p["schema"] for p in each.get("parameters", ()) if p["in"] == "query"}
        for operations in paths.values()
        for method, each in operations.items()
    }
