"""Rules to draw pictures by while the pack has errors: the pack without the lines that are at fault."""

from typing import Any

from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.addresses import Addresses
from kfdsl.packs.editing.draft import value_at
from kfdsl.packs.load import Pack, open_pack
from kfdsl.packs.merge.merging import Address
from kfdsl.yamlio.nodes import MapNode

_MOST_ROUNDS = 6


def partial_rules(pack: Pack, inherited: MapNode, name: str) -> Ruleset | None:
    """The rules with each faulty field as it is inherited, or left out. None if that leaves no game.

    Leaving out a field can cause another error, such as a tile with no deck, so this takes several rounds.
    """
    fields: dict[str, Any] = value_at(pack.content, ()) | {"name": name}
    for _ in range(_MOST_ROUNDS):
        errors = (each for each in pack.diagnostics if each.severity == "error")
        addresses = Addresses(pack.content)
        at_fault: set[Address] = {addresses.of(error.span) for error in errors} - {()}
        for address in sorted(at_fault, key=len, reverse=True):
            below = value_at(inherited, address)
            fields = with_field(fields, address, None if below == value_at(pack.content, address) else below)
        pack = open_pack(fields)
        if pack.ruleset:
            break
    return pack.ruleset


def with_field(outer: Any, path: Address, value: Any) -> Any:
    """A copy of nested maps with this value at the path. None deletes the key."""
    if not path:
        return value
    fields = outer if isinstance(outer, dict) else {}
    changed = fields | {path[0]: with_field(fields.get(path[0]), path[1:], value)}
    return {key: inner for key, inner in changed.items() if inner is not None}
