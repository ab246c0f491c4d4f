"""Replies that a browser saves as a file."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header

from games.lib import rate_limits, slots

CSV = "text/csv; charset=utf-8"

R = TypeVar("R", bound=HttpResponseBase)


def count_download(request: HttpRequest) -> None:
    """For one that grows with a club's history. One that finds no slot free does not count."""
    network = rate_limits.client_network(request)
    slots.DOWNLOADS.take(network)
    rate_limits.DOWNLOADS.count(request.user.pk or network)


def as_file(response: R, name: str) -> R:
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def streamed(pieces: Iterable[str], content_type: str, name: str) -> StreamingHttpResponse:
    return as_file(StreamingHttpResponse(_giving_way(pieces), content_type=content_type), name)


def _giving_way(pieces: Iterable[str]) -> Iterator[str]:
    for piece in pieces:
        yield piece
        slots.give_way()
