"""A refusal, as a page."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.errors import Code, Refusal


def error_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = refusal.code.status
    context = {"heading": HTTPStatus(status).phrase.capitalize(), "detail": refusal.detail}
    # After a failure, asking who is logged in could well fail again.
    known_request = None if refusal.code is Code.SERVER_ERROR else request
    return HttpResponse(render_to_string("error.html", context, known_request), status=status)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error_page(request, error) if isinstance(error, Refusal) else None
