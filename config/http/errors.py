"""Errors that no view handled: a problem for the API, a page for everyone else."""

import sys

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from config import disk
from config.db.connections import RETRY_SECONDS
from games.errors import Code, Malformed, Refusal
from games.lib.failures import OUTAGE_ERRORS
from games.web.error_pages import error_page
from games.web.problems import problem_response


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem_response(refusal)
    return error_page(request, refusal)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return refusal_response(request, Refusal(Code.TOO_LARGE, "The request is too large."))
    return refusal_response(
        request,
        Malformed("The request cannot be read, or is for an address other than CARDCLUB_URL."),
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = "That page was out of date" if request.COOKIES else "This site needs cookies"
    return refusal_response(
        request, Refusal(Code.NOT_ALLOWED, f"{cause}, so nothing was done: try again.")
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    hint = "" if request.path.endswith("/") else " Addresses here end with a slash."
    return refusal_response(
        request, Refusal(Code.NOT_FOUND, f"There is nothing at this address.{hint}")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if getattr(error, "errno", None) in disk.NO_ROOM or "disk is full" in str(error):
        return refusal_response(request, disk.refusal())
    if isinstance(error, OUTAGE_ERRORS):
        detail = "The database cannot be reached just now. Please try again in a moment."
        return refusal_response(request, Refusal(Code.UNAVAILABLE, detail, RETRY_SECONDS))
    return refusal_response(
        request, Refusal(Code.SERVER_ERROR, "The server failed. Please try again.")
    )
