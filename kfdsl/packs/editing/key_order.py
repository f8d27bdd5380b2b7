"""The order in which the shipped packs write their keys. New keys are put in that order."""

from collections.abc import Sequence
from typing import Any

_PACK_ORDER = (
    "format", "extends", "name", "note", "font", "players", "families", "pieces", "decks", "roles", "params",
    "numbers", "rules", "abilities", "score", "setup", "routines", "seasons", "season_order", "tiebreak",
    "goal", "remove", "change", "tiles", "tests",
)  # fmt: skip
_FIELD_ORDER = (
    "name", "plural", "deck", "family", "count", "kept", "holds", "tags", "copies", "players", "order",
    "other_face", "instead_of", "roads", "water", "cost", "fits", "use", "score", "ability", "numbers",
    "text", "rules", "cargo", "upgraded", "draw", "returns", "colour", "icon", "art", "allow", "note",
)  # fmt: skip


def usual_order(path: Sequence[str | int]) -> Sequence[str]:
    """The order of the keys of the map at a path in a pack's file. A key that is not listed goes last."""
    match path:
        case []:
            return _PACK_ORDER
        case ["tiles" | "change" | "pieces" | "families" | "decks", _] | ["tiles" | "change", _, "upgraded"]:
            return _FIELD_ORDER
    return ()


def in_usual_order(path: Sequence[str], value: Any) -> Any:
    order = list(usual_order(path))
    if not (isinstance(value, dict) and order):
        return value
    ranks = {key: order.index(key) if key in order else len(order) for key in value}
    return {key: in_usual_order((*path, key), value[key]) for key in sorted(value, key=ranks.__getitem__)}
