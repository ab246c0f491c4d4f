"""Whole addresses. Behind a proxy the request cannot be trusted to know them; CARDCLUB_URL can."""

from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port


def absolute_request_url(request: HttpRequest) -> str:
    if settings.SITE_URL_IS_GIVEN:
        return f"{settings.SITE_URL}{request.get_full_path()}"
    return request.build_absolute_uri()


def shareable_url(request: HttpRequest, path: str) -> str:
    """With no CARDCLUB_URL, the name that reached this server is the best guess at what will."""
    is_local = split_domain_port(request.get_host())[0] in settings.LOOPBACK_HOSTS
    if settings.SITE_URL_IS_GIVEN or is_local:
        return f"{settings.SITE_URL}{path}"
    return request.build_absolute_uri(path)


def qr_response(request: HttpRequest, path: str) -> HttpResponse:
    response = HttpResponse(content_type="image/svg+xml", headers={"Cache-Control": "no-store"})
    image: Any = response
    code = segno.make_qr(shareable_url(request, path), error="m")
    code.save(image, kind="svg", scale=6, light="#fff")
    return response
