"""Finds what would break a program that was written against an older OpenAPI schema."""

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    comparison = Comparison(old, new)
    for path, operations in old["paths"].items():
        for method, was in operations.items():
            where = f"{method.upper()} {path}"
            if now := new["paths"].get(path, {}).get(method):
                yield from comparison.operation(was, now, where)
            else:
                yield f"{where} is gone"


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def operation(self, was, now, where):
        if lost := [
            way for way in was.get("security", [{}]) if way not in now.get("security", [{}])
        ]:
            yield f"{where} no longer takes the login {lost}"
        yield from self.shape(_parameters(was), _parameters(now), f"{where} parameters", sent=True)
        if now.get("requestBody", {}).get("required") and not was.get("requestBody", {}).get(
            "required"
        ):
            yield f"{where} now needs a body"
        bodies = [("request", was.get("requestBody", {}), now.get("requestBody", {}))]
        for status, reply in was["responses"].items():
            if status in now["responses"]:
                bodies.append((status, reply, now["responses"][status]))
            else:
                yield f"{where} no longer answers {status}"
        for part, old_body, new_body in bodies:
            for kind, content in old_body.get("content", {}).items():
                if kept := new_body.get("content", {}).get(kind):
                    sent = part == "request"
                    yield from self.shape(
                        content["schema"], kept["schema"], f"{where} {part}", sent
                    )
                else:
                    yield f"{where} {part} is no longer {kind}"

    def shape(self, was, now, where, sent):
        """What a program sends must still be taken. What it reads must still be there."""
        olds, news = _branches(was, self.old), _branches(now, self.new)
        if not sent and {"null"} in map(_types, news) and {"null"} not in map(_types, olds):
            yield f"{where} can now be null"
        for old in olds:
            yield from min((list(self.branch(old, new, where, sent)) for new in news), key=len)

    def branch(self, was, now, where, sent):
        narrow, wide = (was, now) if sent else (now, was)
        if _types(wide) and not (_types(narrow) and _types(narrow) <= _types(wide)):
            yield f"{where} has another type"
        if "enum" in now and (
            lost := [v for v in was.get("enum", ["any"]) if v not in now["enum"]]
        ):
            yield f"{where} has lost the values {lost}"
        for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
            # OpenAPI requires a read-only key of replies alone.
            if not (sent and now.get("properties", {}).get(name, {}).get("readOnly")):
                yield f"{where}.{name} is now {'required' if sent else 'optional'}"
        if sent:
            yield from _tightened(was, now, where)
        for name, old in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.shape(old, now["properties"][name], f"{where}.{name}", sent)
            else:
                yield f"{where}.{name} is gone"
        for inner in ("items", "additionalProperties"):
            if isinstance(was.get(inner), dict) and isinstance(now.get(inner), dict):
                yield from self.shape(was[inner], now[inner], f"{where}[]", sent)


def _tightened(was, now, where):
    for bound in (*LOWER_BOUNDS, *UPPER_BOUNDS):
        sign = 1 if bound in LOWER_BOUNDS else -1
        if bound in now and (bound not in was or sign * now[bound] > sign * was[bound]):
            yield f"{where} has a tighter {bound}"
    for key in ("pattern", "default"):
        if key in was and now.get(key) != was[key]:
            yield f"{where} has another {key}"


def _parameters(operation):
    """One that can be repeated is sent once just as before."""
    listed = operation.get("parameters", [])
    return {
        "properties": {
            each["name"]: each["schema"].get("items", each["schema"]) for each in listed
        },
        "required": [each["name"] for each in listed if each.get("required")],
    }


def _branches(schema, document):
    if reference := schema.get("$ref"):
        return _branches(document["components"]["schemas"][reference.split("/")[-1]], document)
    if choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return [branch for choice in choices for branch in _branches(choice, document)]
    return [schema]


def _types(schema):
    given = schema.get("type", [])
    return {given} if isinstance(given, str) else set(given)
