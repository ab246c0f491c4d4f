"""Refuses what no view should have to think about: huge bodies, and text that cannot be stored."""

import re
from urllib.parse import unquote_to_bytes

from django.http import HttpRequest, HttpResponse

from config.http.errors import refusal_response
from config.http.types import View
from games.errors import Code, Malformed, Refusal

MAX_BODY_BYTES = 64 * 1024
# Too large to keep in memory. Their view reads nothing until it knows the sender and the size.
UPLOADS = re.compile("/clubs/[^/]+/imports/")
# A NUL, or half of a surrogate pair as UTF-8 would spell it.
_UNSTORABLE = re.compile(rb"\x00|\xed[\xa0-\xbf]")


def validate_requests(get_response: View) -> View:
    def screened(request: HttpRequest) -> HttpResponse:
        refusal = _find_refusal(request)
        return refusal_response(request, refusal) if refusal else get_response(request)

    return screened


def _find_refusal(request: HttpRequest) -> Refusal | None:
    # The server has decoded the path by now, and replaced what is not UTF-8.
    path = request.META.get("asgi.scope", {}).get("raw_path") or request.path
    texts = [path, request.META.get("QUERY_STRING", "")]
    if not UPLOADS.fullmatch(request.path):
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_BODY_BYTES:
            return Refusal(Code.TOO_LARGE, f"A body can have at most {MAX_BODY_BYTES:,} bytes.")
        if request.content_type in ("application/x-www-form-urlencoded", "multipart/form-data"):
            texts.append(request.body)
    if any(_UNSTORABLE.search(unquote_to_bytes(text)) for text in texts):
        return Malformed("Text cannot hold a NUL or half of a surrogate pair.")
    return None
