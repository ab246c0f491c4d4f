"""The page that shows a refusal."""

from functools import partial
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from games.errors import Code, MissingOrPrivate, Refusal

MATCH_IS_SHUT = (Code.NOT_FOUND, Code.PLAY_IT_FIRST)
HEADINGS: dict[Code | int, str] = {
    Code.INVITE_NEEDED: "You need an invite",
    Code.PLAY_IT_FIRST: "No peeking",
    Code.TOO_MANY_WAITING: "Busy just now",
    403: "Not allowed",
    404: "Not found",
    429: "Too many tries",
    500: "A fault",
    503: "Back soon",
}


def error_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = refusal.code.status
    context: dict[str, Any] = {
        "heading": HEADINGS.get(refusal.code) or HEADINGS.get(status, "That did not work"),
        "detail": refusal.detail,
        "may_retry": "Retry-After" in refusal.headers and request.method == "GET",
        "was_logging_in": request.path == reverse("login"),
    }
    reply = partial(HttpResponse, status=status, headers=refusal.headers)
    # After a failure, asking who is logged in could well fail again.
    if status >= Code.SERVER_ERROR.status or not hasattr(request, "user"):
        return reply(render_to_string("web/error.html", context))
    route = request.resolver_match.kwargs if request.resolver_match else {}
    if isinstance(refusal, MissingOrPrivate) and request.user.is_anonymous and route:
        return redirect_to_login(request.get_full_path())
    if request.path.startswith("/matches/") and refusal.code not in MATCH_IS_SHUT:
        context["match_id"] = route.get("id")
    return reply(render_to_string("web/error.html", context, request))


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error_page(request, error) if isinstance(error, Refusal) else None
