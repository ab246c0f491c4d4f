"""Values that several tables share."""

import base64
import hashlib
import json
import secrets
from typing import Any

import orjson
from django.db import models

from games.errors import Code, Refusal


def unguessable_id() -> str:
    """Eighty random bits, in sixteen characters that survive being read aloud or put in a URL."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def max_length_of(model: type[models.Model], name: str) -> int:
    """A column's limit, for the forms and serializers that fill it."""
    field: Any = model._meta.get_field(name)
    return int(field.max_length)


class CompactJSON(json.JSONEncoder):
    """Writes JSON with no spaces, since SQLite stores the text as it is given."""

    def encode(self, o: Any) -> str:
        return orjson.dumps(o).decode()


def digest_of(request: object) -> str:
    """Hashes a request, to tell one that is sent again from another with the same key."""
    return hashlib.sha256(json.dumps(request, sort_keys=True, default=str).encode()).hexdigest()


def require_same_request(earlier: object, now: object) -> None:
    if earlier != now:
        raise Refusal(Code.KEY_REUSED, "That Idempotency-Key was used for a different request.")
