"""Plotly's script, from the installed package: compressed once, and cached for good."""

import gzip
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from plotly.offline import get_plotlyjs, get_plotlyjs_version

# The version is in the address, so an upgrade is never hidden by a cache.
PATH = f"plotly-{get_plotlyjs_version()}.min.js"
YEAR = 365 * 24 * 60 * 60


@cache
def _compressed() -> bytes:
    return gzip.compress(get_plotlyjs().encode(), compresslevel=6)


@require_safe
@vary_on_headers("Accept-Encoding")
@cache_control(public=True, max_age=YEAR, immutable=True)
def plotly_script(request: HttpRequest) -> HttpResponse:
    content_type = "text/javascript; charset=utf-8"
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(get_plotlyjs(), content_type)
    return HttpResponse(_compressed(), content_type, headers={"Content-Encoding": "gzip"})
