"""Links that are to be passed on to someone else."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def shareable(request: HttpRequest, path: str) -> str:
    """With no CARDCLUB_URL, the name that reached this server is the best guess at what will."""
    if settings.SITE_URL_IS_GIVEN or split_domain_port(request.get_host())[0] in LOOPBACK:
        return f"{settings.SITE_URL}{path}"
    return request.build_absolute_uri(path)
