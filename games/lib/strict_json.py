"""The limits on JSON: strict ones for a request, and a wider one for a file."""

import json
from collections.abc import Iterator
from typing import Any

import orjson

from games.errors import Malformed
from games.names import require_storable

MAX_DEPTH = 16
MAX_FILE_DEPTH = 32
# Beyond this, programs disagree on what a JSON number means.
MAX_NUMBER = 2**53 - 1
_ONE_KIND = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class TooDeep(Malformed):
    def __init__(self, limit: int = MAX_FILE_DEPTH) -> None:
        super().__init__(f"The JSON is nested more than {limit} deep.")


def parse_json(source: bytes) -> Any:
    try:
        value = orjson.loads(source.decode(json.detect_encoding(source)))
    except ValueError as error:
        raise Malformed(f"The body is not JSON: {error}.") from None
    for each in _walk(value, MAX_DEPTH):
        if isinstance(each, str):
            require_storable(each.encode())
        elif isinstance(each, int | float) and abs(each) > MAX_NUMBER:
            raise Malformed(f"A number must lie within ±{MAX_NUMBER:,}.")
    return value


def require_shallow(source: str, value: object) -> None:
    """Walking a file's value is slow, so its source's brackets are tried first."""
    brackets = source.encode().translate(_ONE_KIND, _NOT_BRACKETS)
    for _ in range(MAX_FILE_DEPTH):
        if not (brackets := brackets.replace(b"[]", b"")):
            return
    for _ in _walk(value, MAX_FILE_DEPTH):
        pass


def _walk(value: object, limit: int, depth: int = 1) -> Iterator[object]:
    """Yields every key and plain value, and raises ``TooDeep`` past the limit."""
    if not isinstance(value, dict | list):
        yield value
    elif depth > limit:
        raise TooDeep(limit)
    else:
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _walk(inner, limit, depth + 1)
