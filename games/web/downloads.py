"""Replies that a browser saves as a file."""

from collections.abc import Iterable
from typing import TypeVar

from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header

from games.lib import rate_limits

CSV = "text/csv; charset=utf-8"

R = TypeVar("R", bound=HttpResponseBase)


def count_download(request: HttpRequest) -> None:
    rate_limits.DOWNLOADS.count(request.user.pk or rate_limits.client_network(request))


def as_file(response: R, name: str) -> R:
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def streamed(pieces: Iterable[str], content_type: str, name: str) -> StreamingHttpResponse:
    return as_file(StreamingHttpResponse(pieces, content_type=content_type), name)
