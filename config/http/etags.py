"""Gives each read of the API an ETag, and answers 304 to whoever has that reply already."""

import hashlib

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from config.http.types import View
from games.web import long_polling


def conditional_reads(get_response: View) -> View:
    def with_etag(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_read = request.method in ("GET", "HEAD") and request.path.startswith("/api/")
        if not is_read or response.status_code != 200 or response.streaming:
            return response
        response["ETag"] = etag = _etag_of(response)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if "If-None-Match" not in request.headers:
            return response
        answer = get_conditional_response(request, etag, response=response) or response
        # A 304 waits for news, as the reply that it stands for would have.
        if long_polling.HEADER in response:
            answer[long_polling.HEADER] = response[long_polling.HEADER]
        return answer

    return with_etag


def _etag_of(response: HttpResponse) -> str:
    """It begins with the `version` of whatever has one, so that it serves for If-Match too."""
    data = getattr(response, "data", None)
    version = f"{data['version']}." if isinstance(data, dict) and "version" in data else ""
    return f'"{version}{hashlib.sha256(response.content).hexdigest()[:24]}"'
