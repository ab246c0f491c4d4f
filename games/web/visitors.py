"""Lets a visitor's browser play and review their own games, and do nothing else.

It keeps their token in a cookie. On a route that is not ``for_visitors``, or at another's match,
they are not logged in.
"""

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from games.models import Player
from games.web.authentication import find_visitor, is_for_visitors

COOKIE = "visitor"


def visitor_of(request: HttpRequest) -> Player | None:
    return find_visitor(request.COOKIES.get(COOKIE, ""))


class VisitorMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, route: dict[str, Any]
    ) -> None:
        if COOKIE in request.COOKIES and is_for_visitors(request) and request.user.is_anonymous:
            visitor, match = visitor_of(request), route.get("id")
            if visitor and (not match or visitor.seats.filter(match__public_id=match).exists()):
                request.user = visitor
