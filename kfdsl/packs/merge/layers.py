"""What one pack says by itself, before its parents are merged in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from kfdsl.packs.models import (
    DeckForm,
    FamilyForm,
    Heading,
    PackForm,
    PieceForm,
    RolesForm,
    TileForm,
    UpgradedForm,
)
from kfdsl.support.diagnostics import Diagnostic, Span, Written
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.composer import IGNORED_PREFIX
from kfdsl.yamlio.fields import Refused, as_table, as_whole, items_in
from kfdsl.yamlio.forms import Form, fill
from kfdsl.yamlio.nodes import Faulty, Items, Node, Null, Table, duplicate, respelt, texts_in

_FORMS: dict[str, type[Form]] = {
    "families": FamilyForm,
    "pieces": PieceForm,
    "decks": DeckForm,
    "tiles": TileForm,
    "change": TileForm,
}
_MAPS = (*_FORMS, "params", "roles", "rules", "abilities", "score", "routines", "seasons", "tests")


@dataclass(eq=False)
class Layer:
    """`table` has its keys in their one spelling, so that it can be merged."""

    table: Table
    heading: Heading
    readable: bool = True
    strays: set[str] = field(default_factory=set)
    """Words in parts that could not be read. Any of them may be a name that the pack meant to declare."""


def read_layer(files: Sequence[Node], mistakes: Mistakes) -> Layer:
    """The files of one pack, read as one."""
    table = Table(Span(files[0].span.file))
    strays: set[str] = set()
    readable = True
    for node in files:
        if isinstance(node, Null):
            continue
        part = _table_or_none(node, mistakes)
        if part is None or _is_newer(part, mistakes):
            readable = False
        else:
            _join(table, _tidy_pack(part, strays, mistakes), mistakes)
    own = Table(table.span, ((table.written[key], table[key]) for key in table if key in Heading.key_names()))
    heading = fill(Heading, own, mistakes) or Heading()
    if table.has("extends") and len(heading.extends) < len(items_in(table["extends"])):
        readable = False
    return Layer(table, heading, readable, strays)


def tidy_entry(section: str, node: Node, mistakes: Mistakes) -> Node:
    """One tile, piece, family or deck, with its unknown keys reported."""
    form = _FORMS.get(section)
    if form is None or not isinstance(node, Table):
        return node
    table = form.known_keys(node, mistakes)
    if form is TileForm:
        table = table.copy()
        if isinstance(upgraded := table.get("upgraded"), Table):
            table["upgraded"] = UpgradedForm.known_keys(_without_second_upgrade(upgraded, mistakes), mistakes)
        if isinstance(rules := table.get("rules"), Table):
            table["rules"] = _dotted(rules, mistakes)
    return table


def _without_second_upgrade(upgraded: Table, mistakes: Mistakes) -> Table:
    if "upgraded" not in upgraded:
        return upgraded
    message = "a tile has only two sides, so its upgraded side cannot be upgraded again"
    help = 'delete this "upgraded", or make what it holds a tile of its own'
    mistakes.append(Diagnostic("unknown-key", message, upgraded.written["upgraded"].span, help))
    return Table(upgraded.span, ((upgraded.written[k], v) for k, v in upgraded.items() if k != "upgraded"))


def _table_or_none(node: Node, mistakes: Mistakes) -> Table | None:
    try:
        return as_table(node)
    except Refused as refusal:
        mistakes.extend([refusal.diagnostic] if refusal.diagnostic else [])
        return None


def _is_newer(table: Table, mistakes: Mistakes) -> bool:
    try:
        version = as_whole(table["format"], 1, limits.NUMBER, "the format")
    except (KeyError, Refused):
        return False
    if version > limits.FORMAT:
        message = f"this pack is in format {version}, and this kfdsl reads format {limits.FORMAT}"
        help = "it was written for a newer kfdsl: upgrade kfdsl to use it"
        mistakes.append(Diagnostic("newer-format", message, table["format"].span, help))
    return version > limits.FORMAT


def _tidy_pack(written: Table, strays: set[str], mistakes: Mistakes) -> Table:
    kept = Table(
        written.span,
        ((written.written[k], v) for k, v in written.items() if not k.startswith(IGNORED_PREFIX)),
    )
    table = PackForm.known_keys(kept, mistakes).copy()
    for node in kept.values():
        if isinstance(node, Table) and not any(node is value for value in table.values()):
            strays.update(node)
    for section in [key for key in _MAPS if table.has(key)]:
        entries = _table_or_none(table[section], mistakes)
        if entries is None:
            strays.update(re.findall(r"\w+", " ".join(texts_in(table[section])).lower()))
            del table[section]
        elif section == "rules":
            table[section] = _dotted(entries, mistakes)
        elif section == "roles":
            table[section] = RolesForm.known_keys(entries, mistakes)
        else:
            entries = _without_stray_fields(section, entries, mistakes)
            tidied = ((entries.written[k], tidy_entry(section, v, mistakes)) for k, v in entries.items())
            table[section] = Table(entries.span, tidied)
    return table


def _without_stray_fields(section: str, entries: Table, mistakes: Mistakes) -> Table:
    """Fields that are indented too little stand among the tiles. Each run of them is one mistake."""
    fields = _FORMS[section].key_names() if section in _FORMS else []
    kept = Table(entries.span)
    straying = False
    for key, node in entries.items():
        is_stray = key in fields and (straying or key == "upgraded" or isinstance(node, Written | Items))
        if not is_stray:
            kept.put(entries.written[key], node)
        elif not straying:
            message = f'"{key}" is a field of {_FORMS[section].noun}, but stands directly under "{section}"'
            help = "indent it further than the name that it belongs to"
            mistakes.append(Diagnostic("indentation", message, entries.written[key].span, help))
        straying = is_stray
    return kept


def _dotted(rules: Table, mistakes: Mistakes) -> Table:
    """Rules written as `bid: {losers: lost}`, as `bid.losers: lost`."""
    flat = Table(rules.span)
    for name, node in rules.entries():
        grouped = isinstance(node, Table) and node and "." not in name
        inner = [(respelt(key, f"{name}.{key}"), v) for key, v in as_table(node).entries()] if grouped else []
        _join(flat, Table(rules.span, inner or [(name, node)]), mistakes)
    return flat


def _join(table: Table, other: Table, mistakes: Mistakes, section: str = "") -> None:
    """Add another file's part. Each tile, piece or rule is written in one file only."""
    for key, node in other.items():
        earlier = table.get(key)
        if earlier is None:
            table.put(other.written[key], node)
        elif not section and isinstance(earlier, Table) and isinstance(node, Table):
            table[key] = joined = earlier.copy()
            _join(joined, node, mistakes, key)
        elif not section and key in ("extends", "remove") and table.has(key) and other.has(key):
            table[key] = Items(earlier.span, [*items_in(earlier), *items_in(node)])
        elif not isinstance(node, Faulty) and not (
            key == "format" and isinstance(node, Written) and node == earlier
        ):
            mistakes.append(duplicate(other.written[key], table.written[key]))
