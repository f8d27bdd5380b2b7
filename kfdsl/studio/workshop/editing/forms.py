"""The keys that each part of a pack can hold, from its schema, and their usual order."""

from collections.abc import Sequence
from functools import cache

from kfdsl.packs.tools.schema import Schema, pack_schema
from kfdsl.studio.payloads import Json

_FORM_OF_SECTION = {
    "tiles": "Tile",
    "change": "Tile",
    "pieces": "Piece",
    "families": "Family",
    "decks": "Deck",
}
_PACK_ORDER = (
    "format", "extends", "name", "note", "font", "players", "families", "pieces", "decks", "roles", "params",
    "numbers", "rules", "abilities", "score", "setup", "routines", "seasons", "season_order", "tiebreak",
    "remove", "change", "tiles", "tests",
)  # fmt: skip
_FIELD_ORDER = (
    "name", "plural", "deck", "family", "count", "kept", "holds", "tags", "copies", "players", "order",
    "other_face", "instead_of", "roads", "water", "cost", "fits", "use", "score", "ability", "numbers",
    "text", "rules", "cargo", "upgraded", "draw", "returns", "colour", "icon", "art", "allow", "note",
)  # fmt: skip


@cache
def forms() -> dict[str, dict[str, Json]]:
    """By the form's name and the key: its description, its shape, and its choices if it has any."""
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


def form_at(path: Sequence[str | int]) -> str | None:
    """The name of the form of the map at a path in a pack's file. None if the designer names its keys."""
    match path:
        case []:
            return "Pack"
        case ["roles"]:
            return "Roles"
        case ["rules"] | ["tiles" | "change", _, "rules"]:
            return "Rules"
        case ["tiles" | "change", _, "upgraded"]:
            return "Upgraded"
        case [str(section), _]:
            return _FORM_OF_SECTION.get(section)
    return None


def usual_order(path: Sequence[str | int]) -> Sequence[str]:
    """Of the keys of the map at a path, as in the shipped packs. A key that is not listed goes last."""
    if not path:
        return _PACK_ORDER
    return _FIELD_ORDER if form_at(path) not in (None, "Roles", "Rules") else ()
