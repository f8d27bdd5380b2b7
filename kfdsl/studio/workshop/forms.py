"""The keys that each part of a pack can hold, from its schema."""

from functools import cache

from kfdsl.packs.tools.schema import Schema, pack_schema
from kfdsl.studio.payloads import Json


@cache
def forms() -> dict[str, dict[str, Json]]:
    """The description, the shape and the choices of each key, by the name of its form."""
    schema = pack_schema()
    return {
        name: {key: _key(field) for key, field in form["properties"].items()}
        for name, form in {"Pack": schema, **schema["definitions"]}.items()
        if "properties" in form
    }


def _key(field: Schema) -> Json:
    shapes = field["anyOf"]
    types = [shape.get("type", "object" if "$ref" in shape else None) for shape in shapes]
    choices = [str(word).lower() for shape in shapes for word in shape.get("enum", ())]
    shape = "list" if "array" in types else "map" if "object" in types else "text"
    return {"description": field["description"], "shape": shape, "choices": choices}
