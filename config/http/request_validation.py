"""Middleware that refuses huge bodies and text that cannot be stored, so that no view need."""

import re
from urllib.parse import unquote_to_bytes

from django.http import HttpRequest, HttpResponse

from config.http.errors import refusal_response
from config.http.types import View
from games.errors import Code, Refusal
from games.names import require_storable

MAX_BODY_BYTES = 64 * 1024
# Too large to keep in memory, and with a limit of their own.
UPLOADS = re.compile("(/api/v1)?/clubs/[^/]+/imports/")
# The key of an ASGI scope that holds why its body was not taken.
REFUSAL = "cardclub.refusal"


def validate_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            _validate(request)
        except Refusal as refusal:
            return refusal_response(request, refusal)
        return get_response(request)

    return middleware


def _validate(request: HttpRequest) -> None:
    scope = request.META.get("asgi.scope", {})
    if REFUSAL in scope:
        raise scope[REFUSAL]
    # The server has decoded the path by now, and replaced what is not UTF-8.
    path = scope.get("raw_path") or request.path
    texts = [path, request.META.get("QUERY_STRING", "")]
    if not UPLOADS.fullmatch(request.path):
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_BODY_BYTES:
            raise Refusal(Code.TOO_LARGE, f"A body can have at most {MAX_BODY_BYTES:,} bytes.")
        if request.content_type in ("application/x-www-form-urlencoded", "multipart/form-data"):
            texts.append(request.body)
    for text in texts:
        require_storable(unquote_to_bytes(text))
