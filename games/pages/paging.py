"""One page of a long list, which is never counted."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from games.web.helpers import whole_number


@dataclass(frozen=True)
class Page:
    number: int
    rows: list[Any]
    has_next: bool


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int) -> Page:
    number = max(whole_number(request, "page", 1), 1)
    # One more than a page tells whether there is another.
    found = list(rows[(number - 1) * size :][: size + 1])
    return Page(number, found[:size], len(found) > size)
