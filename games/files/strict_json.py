"""JSON from a request, checked so that any database can hold it."""

import json
import re
from typing import Any

from games.errors import Malformed

MAX_DEPTH = 16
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
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(inner, depth + 1)
