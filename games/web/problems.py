"""Every error as an RFC 9457 problem."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse, JsonResponse
from rest_framework import exceptions

from games.errors import Code, Malformed, NotAuthenticated, Refusal
from games.web.error_pages import error_page

MEDIA_TYPE = "application/problem+json"

_CODE_FOR_STATUS = {403: Code.NOT_ALLOWED, 405: Code.METHOD_NOT_ALLOWED}


def problem_response(refusal: Refusal) -> HttpResponse:
    status = refusal.code.status
    problem = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": refusal.code.slug,
        "detail": refusal.detail,
    }
    challenge = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    headers = refusal.headers | challenge
    return JsonResponse(problem, status=status, content_type=MEDIA_TYPE, headers=headers)


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    if isinstance(error, exceptions.APIException):
        error = _as_refusal(error)
    if not isinstance(error, Refusal):
        return None
    request = context["request"]
    # Browsers send this when a person follows a link, as to a download, and programs do not.
    is_a_person = "Upgrade-Insecure-Requests" in request.headers
    if is_a_person and error.code.status == HTTPStatus.TOO_MANY_REQUESTS:
        return error_page(request._request, error)
    return problem_response(error)


def _as_refusal(error: exceptions.APIException) -> Refusal:
    if isinstance(error, exceptions.NotAuthenticated):
        return NotAuthenticated()
    if isinstance(error, exceptions.UnsupportedMediaType):
        return Refusal(Code.NOT_JSON, "Send JSON, with “Content-Type: application/json”.")
    detail = " ".join(_sentences(error.detail))
    code = _CODE_FOR_STATUS.get(error.status_code)
    return Refusal(code, detail) if code else Malformed(detail)


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _sentences(inner, f"{field}.{key}" if field else str(key))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
