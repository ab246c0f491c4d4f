"""Middleware that spares a slow phone a round trip, and most of a page's bytes."""

from copy import copy
from urllib.parse import unquote, urlsplit

from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from config.http.types import View

# live.js names the page that it is on.
PAGE_HEADER = "Cardclub-Page"


def follow_redirect_to_own_page(get_response: View) -> View:
    """A button that leads back to its page is answered with that page."""

    def following(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method != "POST" or response.status_code != 302:
            return response
        target = urlsplit(response["Location"])
        if target.netloc or target.path != request.headers.get(PAGE_HEADER):
            return response
        reading = copy(request)
        reading.method, reading.GET, reading.POST = "GET", QueryDict(target.query), QueryDict()
        reading.path = reading.path_info = unquote(target.path)
        page = get_response(reading)
        page["Content-Location"] = response["Location"]
        return page

    return following


class CompressPagesMiddleware(GZipMiddleware):
    """The API's replies are too short to be worth the time."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        return super().process_response(request, response) if is_page else response
