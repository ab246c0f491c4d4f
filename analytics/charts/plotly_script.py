"""Plotly's script, from the installed package: compressed once, and cached for good.

WhiteNoise sends a file compressed only if a compressed copy lies beside it. The package has none,
so a phone would fetch three times the bytes.
"""

import gzip
import shutil
from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

_package = distribution("plotly")
SCRIPT = Path(str(_package.locate_file("plotly/package_data/plotly.min.js")))
# The version is in the address, so an upgrade is never hidden by a cache.
PATH = f"plotly-{_package.version}.min.js"
CONTENT_TYPE = "text/javascript; charset=utf-8"
YEAR = 365 * 24 * 60 * 60


@cache
def _compressed() -> bytes:
    with SCRIPT.open("rb") as plain, gzip.open(packed := BytesIO(), "wb", 6) as packing:
        shutil.copyfileobj(plain, packing)
    return packed.getvalue()


@require_safe
@vary_on_headers("Accept-Encoding")
@cache_control(public=True, max_age=YEAR, immutable=True)
def plotly_script(request: HttpRequest) -> HttpResponseBase:
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return FileResponse(SCRIPT.open("rb"), content_type=CONTENT_TYPE)
    return HttpResponse(_compressed(), CONTENT_TYPE, headers={"Content-Encoding": "gzip"})
