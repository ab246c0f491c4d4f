"""What the OpenAPI schema cannot learn from serializers: the games' shapes, and the problems."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.errors import Code
from games.models import EventSource
from games.models.looks import COLOURS, MARKS
from games.rules.position import PresenceEvent
from games.rules.protocol import Option
from games.rules.registry import all_games, standing_orders
from games.rules.words import either
from games.web.problems import MEDIA_TYPE

Schema = dict[str, Any]

_COUNT = {"type": "integer", "minimum": 0}
_STAMP: dict[str, Schema] = {
    "at": {"type": "string", "format": "date-time"},
    "source": {"enum": EventSource.values},
}
_EVENT_TEXT = {"type": "string", "description": "With `text=true`: what the table says of it."}
_WHOLE_LIST = {
    "in": "query",
    "name": "limit",
    "schema": {"type": "integer"},
    "description": "Every list takes it, but this one comes whole.",
}

GAME_HELP_TEXT = f"{either(f'`{game.key}`' for game in all_games())}."


class RatingChangeSerializer(serializers.Serializer[Any]):
    """What a match did to a rating of all time, in whole points."""

    before = serializers.IntegerField()
    after = serializers.IntegerField()
    gain = serializers.IntegerField()


class LookSerializer(serializers.Serializer[Any]):
    """What a player is known by, beside their name."""

    colour = serializers.ChoiceField(list(COLOURS))
    mark = serializers.ChoiceField(list(MARKS))


def list_with_gaps(
    item: type[serializers.Serializer[Any]], **options: Any
) -> serializers.ListField:
    """Its items may be null, which the schema of a plain list of serializers leaves out."""

    @extend_schema_field(item)
    class Item(serializers.DictField):
        def to_representation(self, value: Any) -> dict[str, Any]:
            return item().to_representation(value)

    return serializers.ListField(child=Item(allow_null=True), **options)


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "games.web.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> Schema:
        return {"type": "http", "scheme": "bearer"}


def schema_ref(component: str) -> Schema:
    return {"$ref": f"#/components/schemas/{component}"}


def game_field(component: str, *, nullable: bool = False, **options: Any) -> serializers.JSONField:
    """A field whose shape depends on the game: a component that ``add_game_schemas`` makes."""
    schema = schema_ref(component)

    @extend_schema_field({"anyOf": [schema, {"type": "null"}]} if nullable else schema)
    class GameField(serializers.JSONField):
        pass

    return GameField(**options)


def add_game_schemas(result: Schema, **context: Any) -> Schema:
    components = result["components"].setdefault("schemas", {})
    unions: dict[str, list[str]] = {"State": [], "Options": [], "Move": [], "Event": []}

    def add(union: str, name: str, schema: Schema) -> None:
        components[name] = schema
        unions[union].append(name)

    for game in all_games():
        prefix = game.title.replace(" ", "")
        add("State", f"{prefix}State", _typed_dict_schema(game.shapes.view))
        add("Options", f"{prefix}Options", _options_schema(game.options))
        for move in game.shapes.moves:
            add("Move", prefix + move.__name__, _typed_dict_schema(move, turn=_COUNT))
        for event in game.shapes.events:
            add("Event", prefix + event.__name__, _event_schema(event))
    add("Event", "PresenceEvent", _event_schema(PresenceEvent))
    components["DefaultOrders"] = _options_schema(standing_orders())
    components["Orders"] = orders = _options_schema(standing_orders())
    for shape in filter(None, (game.shapes.match_orders for game in all_games())):
        typed = _typed_dict_schema(shape)
        orders["properties"] |= typed["properties"]
        orders["description"] = typed["description"]
    components |= {union: _any_of(names) for union, names in unions.items()}
    return result


def add_problem_schema(result: Schema, **context: Any) -> Schema:
    statuses = "\n".join(f"- `{code.slug}`: {code.status}" for code in Code)
    result["components"]["schemas"]["Problem"] = {
        "type": "object",
        "description": "An RFC 9457 problem. Programs read `code`; `detail` is for people.",
        "required": ["type", "title", "status", "code", "detail"],
        "properties": {
            "type": {"type": "string"},
            "title": {"type": "string"},
            "status": {"type": "integer"},
            "code": {"type": "string", "enum": [c.slug for c in Code], "description": statuses},
            "detail": {"type": "string"},
        },
    }
    problem = {
        "description": "A problem.",
        "content": {MEDIA_TYPE: {"schema": schema_ref("Problem")}},
    }
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["default"] = problem
    return result


def add_limit_to_lists(result: Schema, **context: Any) -> Schema:
    """So that a client can send one `limit` to every list."""
    for read in _reads(result):
        reply = read["responses"].get("200", {}).get("content", {}).get("application/json", {})
        name = reply.get("schema", {}).get("$ref", "").rpartition("/")[2]
        is_list = "results" in result["components"]["schemas"].get(name, {}).get("properties", ())
        if is_list and all(each["name"] != "limit" for each in read.get("parameters", ())):
            read.setdefault("parameters", []).append({**_WHOLE_LIST})
    return result


def offer_files_as_bytes(result: Schema, **context: Any) -> Schema:
    """A generated client that does not know a file's own type would take it for a problem."""
    for read in _reads(result):
        content = read["responses"].get("200", {}).get("content", {})
        if content and not content.keys() & {"application/json", "text/csv"}:
            content["application/octet-stream"] = {"schema": {"type": "string", "format": "binary"}}
    return result


def _reads(result: Schema) -> list[Schema]:
    return [operations["get"] for operations in result["paths"].values() if "get" in operations]


def _event_schema(shape: type) -> Schema:
    schema = _typed_dict_schema(shape, n=_COUNT, **_STAMP)
    schema["properties"]["text"] = {**_EVENT_TEXT}
    return schema


def _any_of(names: Iterable[str]) -> Schema:
    return {"anyOf": [schema_ref(name) for name in names]}


def _typed_dict_schema(shape: type, **more: Schema) -> Schema:
    schema: Schema = _with_null_types(resolve_type_hint(shape))  # type: ignore[no-untyped-call]
    schema["properties"] |= more
    schema["required"] = sorted([*schema.get("required", ()), *more])
    return schema


def _with_null_types(schema: Any) -> Any:
    """Type hints come out with OpenAPI 3.0's `nullable`, which 3.1 spells as a type."""
    if not isinstance(schema, dict):
        return schema
    converted = {key: _with_null_types(value) for key, value in schema.items()}
    if converted.pop("nullable", False):
        converted["type"] = [converted["type"], "null"]
    return converted


def _options_schema(options: Iterable[Option]) -> Schema:
    properties = {option.name: _option_schema(option) for option in options}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _option_schema(option: Option) -> Schema:
    values = option.values
    common = {"default": option.default, "description": option.meaning}
    if isinstance(values, range):
        return {"type": "integer", "minimum": values[0], "maximum": values[-1], **common}
    if isinstance(option.default, bool):
        return {"type": "boolean", **common}
    return {"type": "string", "enum": list(values), **common}
