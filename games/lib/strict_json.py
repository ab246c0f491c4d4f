"""The limits on JSON: strict ones for a request, and wider ones for a file."""

import json
import re
from typing import Any

from games.errors import Malformed

MAX_DEPTH = 16
MAX_FILE_DEPTH = 32
# Beyond this, programs disagree on what a JSON number means.
MAX_NUMBER = 2**53 - 1
_ONE_KIND = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def parse_json(source: str | bytes) -> Any:
    try:
        value = json.loads(source)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        raise Malformed(f"The body is not JSON: {error}.") from None
    except ValueError:
        raise Malformed("The body is not UTF-8, or holds an enormous number.") from None
    _check(value, depth=1)
    return value


def _too_deep() -> Malformed:
    return Malformed(f"JSON can be nested at most {MAX_DEPTH} deep.")


def _check(value: object, depth: int) -> None:
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise Malformed("Text cannot hold a NUL or half of a surrogate pair.")
    if isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        raise Malformed(f"A number must lie within ±{MAX_NUMBER:,}.")
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(inner, depth + 1)


def too_deep_for_a_file() -> Malformed:
    return Malformed(f"The JSON is nested more than {MAX_FILE_DEPTH} deep.")


def require_shallow(source: str, value: object) -> None:
    """Walking a value is slow, so first see whether the brackets of its source settle it."""
    brackets = source.encode(errors="replace").translate(_ONE_KIND, _NOT_BRACKETS)
    for _ in range(MAX_FILE_DEPTH):
        if not (brackets := brackets.replace(b"[]", b"")):
            return
    level = [value]
    for _ in range(MAX_FILE_DEPTH):
        holders = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [inner for holder in holders for inner in holder]
    if any(isinstance(each, dict | list) for each in level):
        raise too_deep_for_a_file()
