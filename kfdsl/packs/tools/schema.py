"""The JSON Schema of a pack, for editors that complete and describe YAML keys."""

from typing import Any, get_args, get_origin

from kfdsl.model.named_rules import RULES, Rule
from kfdsl.packs.models import PackForm
from kfdsl.support.spelling import spoken
from kfdsl.yamlio.composer import IGNORED_PREFIX
from kfdsl.yamlio.fields import Listed, Reads
from kfdsl.yamlio.forms import YamlForm, type_and_mark

Schema = dict[str, Any]
_NULL = {"type": "null"}
_RULES = {"$ref": "#/definitions/Rules"}


def pack_schema() -> Schema:
    """A pack's schema. It knows keys in their usual spelling, and sentences as text: `check` goes further."""
    definitions = {"Rules": _object({id: _rule(rule) for id, rule in RULES.items()})}
    schema = _form(PackForm, definitions)
    schema["patternProperties"][f"^{IGNORED_PREFIX}"] = {
        "description": "Not read. A place for values marked with &."
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "kfdsl pack",
        **schema,
        "definitions": definitions,
    }


def shapes_of(annotation: Any, definitions: dict[str, Schema]) -> list[Schema]:
    """The schema of each way to write a value of a key's type. Forms are added to `definitions`."""
    held, mark = type_and_mark(annotation)
    if isinstance(mark, Reads):
        return list(mark.schema.get("anyOf", [mark.schema]))
    if isinstance(mark, Listed):
        items = shapes_of(get_args(held)[0], definitions)
        return mark.shapes(items[0] if len(items) == 1 else {"anyOf": items})
    if get_origin(held) is dict:
        values = [*shapes_of(get_args(held)[1], definitions), _NULL]
        return [{"type": "object", "additionalProperties": {"anyOf": values}}]
    name = held.__name__.removesuffix("Form")
    definitions[name] = _form(held, definitions)
    return [{"$ref": f"#/definitions/{name}"}]


def _form(form: type[YamlForm], definitions: dict[str, Schema]) -> Schema:
    properties = {}
    for name, key in form.declared_keys().items():
        shapes = [_RULES] if name == "rules" else shapes_of(key.annotation, definitions)
        properties[name] = {"description": key.description, "anyOf": shapes}
    return _object(properties) | ({"description": form.__doc__} if form.__doc__ else {})


def _object(keys: dict[str, Schema]) -> Schema:
    """A map with just these keys. Any may be null, which drops it."""
    properties = {name: key | {"anyOf": [*key["anyOf"], _NULL]} for name, key in keys.items()}
    # As patterns, so that editors accept "turn order" for turn_order, but offer each key once.
    patterns = {f"^{spoken(name)}$": key for name, key in properties.items() if spoken(name) != name}
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"properties": properties, "patternProperties": patterns}


def _rule(rule: Rule) -> Schema:
    takes = " or ".join(rule.words) or rule.type.value
    words = [{"enum": [{"true": True, "false": False}.get(word, word) for word in rule.words]}] * bool(
        rule.words
    )
    return {
        "description": f"{rule.meaning[0].upper()}{rule.meaning[1:]}: {takes}.",
        "anyOf": [*words, {"type": ["string", "integer"]}],
    }
