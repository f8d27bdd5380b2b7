"""The JSON Schema of a pack, for editors that complete and describe YAML keys."""

from typing import Any

from kfdsl.model.named_rules import RULES, Rule
from kfdsl.packs.models import PackForm
from kfdsl.support.spelling import spoken
from kfdsl.yamlio.composer import IGNORED_PREFIX

Schema = dict[str, Any]


def pack_schema() -> Schema:
    """It knows each key in its usual spelling, and sentences only as text: `check` goes further."""
    schema = PackForm.model_json_schema()
    forms = {name.removesuffix("Form"): form for name, form in schema.pop("$defs").items()}
    forms["Rules"] = {
        "type": "object",
        "properties": {id: _rule(rule) for id, rule in RULES.items()},
        "additionalProperties": False,
    }
    for form in (schema, *forms.values()):
        form.pop("title", None)
        form["properties"] = {key: _field(key, field) for key, field in form["properties"].items()}
        # As patterns, so that editors accept "turn order" for turn_order, but offer each key once.
        form["patternProperties"] = {
            f"^{spoken(key)}$": field for key, field in form["properties"].items() if spoken(key) != key
        }
    schema["patternProperties"][f"^{IGNORED_PREFIX}"] = {
        "description": "Not read. A place for values marked with &."
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "kfdsl pack",
        **_pointing_at_definitions(schema),
        "definitions": _pointing_at_definitions(forms),
    }


def _rule(rule: Rule) -> Schema:
    takes = " or ".join(rule.words) or rule.type.value
    words = [{"enum": [{"true": True, "false": False}.get(word, word) for word in rule.words]}] * bool(
        rule.words
    )
    return {
        "description": f"{rule.meaning[0].upper()}{rule.meaning[1:]}: {takes}.",
        "anyOf": [*words, {"type": ["string", "integer"]}],
    }


def _field(key: str, field: Schema) -> Schema:
    """Any key may be null, which drops it."""
    shape = {word: value for word, value in field.items() if word not in ("title", "default", "description")}
    shapes = [{"$ref": "#/$defs/Rules"}] if key == "rules" else shape.get("anyOf", [shape])
    null = {"type": "null"}
    return {"description": field["description"], "anyOf": [*(each for each in shapes if each != null), null]}


def _pointing_at_definitions(value: Any) -> Any:
    if isinstance(value, dict):
        if "$ref" in value:
            return {"$ref": value["$ref"].replace("$defs", "definitions").removesuffix("Form")}
        return {
            key: _pointing_at_definitions(inner) for key, inner in value.items() if key != "propertyNames"
        }
    return [_pointing_at_definitions(inner) for inner in value] if isinstance(value, list) else value
