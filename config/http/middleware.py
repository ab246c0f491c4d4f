"""Middleware for the security policy, lasting logins, pages' rate limits, reads and slashes."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.middleware.common import CommonMiddleware
from django.utils import timezone

from config.http.errors import refusal_response
from config.http.types import View
from games.errors import Refusal
from games.lib import rate_limits
from games.lib.snapshots import snapshot

# Plotly styles its charts inline. Scripts get no such licence.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def with_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    return with_policy


def renew_logins(get_response: View) -> View:
    """Renews a login on each day that it is used, so that only a year's absence ends it."""

    def renewing(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.now().date().isoformat()
        # Only where the view has read the session already, so that this costs no query.
        if (
            session.accessed
            and response.status_code < 500
            and SESSION_KEY in session
            and session.get("renewed") != today
        ):
            session["renewed"] = today
        return response

    return renewing


def rate_limit_pages(get_response: View) -> View:
    """The API counts its own requests, once it has read their tokens."""

    def counting(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            try:
                rate_limits.count_request(request)
            except Refusal as refusal:
                return refusal_response(request, refusal)
        return get_response(request)

    return counting


def read_at_one_moment(get_response: View) -> View:
    """Otherwise a page could pair a match from before a move with its seats from after."""

    def in_a_snapshot(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            return get_response(request)
        with snapshot():
            return get_response(request)

    return in_a_snapshot


class AppendSlashMiddleware(CommonMiddleware):
    """Adds a forgotten last slash to reads only: a redirected POST would come back as a GET."""

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)
