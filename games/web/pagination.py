"""Pagination, for the API's lists and for pages. A list is never counted."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework import pagination, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.errors import Malformed
from games.names import require_storable
from games.web.helpers import int_from_query
from games.web.links import absolute_request_url


class CursorPagination(pagination.CursorPagination):
    """Pages through a queryset in the order that its selector gave it."""

    page_size = 50
    page_size_query_param = "limit"
    max_page_size = 200
    invalid_cursor_message = "The cursor is not one of ours: follow `next` as it is given."

    def get_page_size(self, request: Request) -> int:
        if (size := int_from_query(request, "limit", self.page_size)) < 1:
            raise Malformed("“limit” must be at least 1.")
        return min(size, self.max_page_size)

    def get_ordering(self, request: Request, queryset: QuerySet[Any], view: Any) -> tuple[str, ...]:
        return tuple(map(str, queryset.query.order_by))

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        try:
            page: list[Any] = super().paginate_queryset(queryset, request, view) or []
        except (ValueError, OverflowError, ValidationError):
            raise Malformed(self.invalid_cursor_message) from None
        self.base_url = absolute_request_url(request)
        return page

    def decode_cursor(self, request: Request) -> pagination.Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor:
            require_storable(str(cursor.position).encode())
        return cursor

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": {"type": ["string", "null"]}},
        }


class PageSerializer(serializers.Serializer[Any]):
    """The base of a list that is not a queryset. Subclasses add `results`."""

    next = serializers.URLField(allow_null=True, default=None)


@dataclass(frozen=True)
class Page:
    number: int
    rows: list[Any]
    has_next: bool


def paginate(request: HttpRequest, rows: QuerySet[Any] | list[Any], size: int) -> Page:
    number = max(int_from_query(request, "page", 1), 1)
    # One more than a page tells whether there is another.
    found = list(rows[(number - 1) * size :][: size + 1])
    return Page(number, found[:size], len(found) > size)
