"""The API's parser and fields, which hold a request to its stated limits."""

from collections.abc import Mapping
from typing import IO, Any, Self

from django.db.models import Model
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from games.errors import Malformed
from games.lib.strict_json import parse_json
from games.models import Match
from games.models.fields import max_length_of
from games.names import MAX_LOOKUP_LENGTH, MAX_PASSWORD_LENGTH, clean_line

MAX_KEY_LENGTH = max_length_of(Match, "idempotency_key")
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location="header",
    description="Send the same key again, and you get what it made the first time.",
)
IF_MATCH = OpenApiParameter(
    "If-Match",
    location="header",
    description="The `version` or ETag that you read. If it has changed since, you get 412.",
)


class StrictJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        return parse_json(stream.read())


class StringField(serializers.CharField):
    """A string, where DRF would take a number too."""

    @classmethod
    def like(cls, model: type[Model], name: str, **options: Any) -> Self:
        """With the limit of the model's field that it fills."""
        return cls(max_length=max_length_of(model, name), **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class NumberField(serializers.FloatField):
    """A JSON number, where DRF would take a string such as "nan" too."""

    def to_internal_value(self, data: Any) -> float:
        if type(data) not in (int, float):
            self.fail("invalid")
        return super().to_internal_value(data)


class LineField(StringField):
    """One printable line."""

    def to_internal_value(self, data: Any) -> str:
        try:
            return clean_line(super().to_internal_value(data))
        except Malformed as refusal:
            raise serializers.ValidationError(refusal.detail) from None


def lookup_field(**options: Any) -> StringField:
    """A name, an id or a code, by which something is found."""
    return StringField(max_length=MAX_LOOKUP_LENGTH, **options)


def password_field(**options: Any) -> StringField:
    return StringField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False, **options)


def validated_data(serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise Malformed("The body must be a JSON object.")
    checked = serializer(data=data)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


def idempotency_key(request: Request) -> str:
    key = request.headers.get(IDEMPOTENCY_KEY.name, "")
    if len(key) > MAX_KEY_LENGTH or not key.isprintable():
        raise Malformed(f"An Idempotency-Key is at most {MAX_KEY_LENGTH} printable characters.")
    return key


def if_match(request: Request) -> str:
    """A version, by itself or at the start of an ETag."""
    given = request.headers.get(IF_MATCH.name, "")
    return given.removeprefix("W/").strip('"*').partition(".")[0]
