"""What one pack says by itself, before its parents are merged in."""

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
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.composer import IGNORED_PREFIX
from kfdsl.yamlio.fields import InvalidValue, as_map, as_whole, items_in
from kfdsl.yamlio.forms import YamlForm, fill
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null, duplicate, respelt, texts_in

_FORMS: dict[str, type[YamlForm]] = {
    "families": FamilyForm,
    "pieces": PieceForm,
    "decks": DeckForm,
    "tiles": TileForm,
    "change": TileForm,
}
_MAPS = (*_FORMS, "params", "roles", "rules", "abilities", "score", "routines", "seasons", "tests")


@dataclass(eq=False)
class PackLayer:
    """The files of one pack, joined. The keys of `mapping` are normalised, so that it can be merged."""

    mapping: MapNode
    heading: Heading
    readable: bool = True
    unread_words: set[str] = field(default_factory=set)
    """Words in parts that could not be read. Any of them may be a name that the pack meant to declare."""


def read_layer(files: Sequence[Node], mistakes: Mistakes) -> PackLayer:
    """The files of one pack, read as one."""
    mapping = MapNode(Span(files[0].span.file))
    unread_words: set[str] = set()
    readable = True
    for node in files:
        if isinstance(node, Null):
            continue
        part = _map_or_none(node, mistakes)
        if part is None or _is_newer(part, mistakes):
            readable = False
        else:
            _join(mapping, _tidy_pack(part, unread_words, mistakes), mistakes)
    heading = fill(Heading, mapping.only(Heading.key_names()), mistakes) or Heading()
    if mapping.has("extends") and len(heading.extends) < len(items_in(mapping["extends"])):
        readable = False
    return PackLayer(mapping, heading, readable, unread_words)


def _tidy_entry(section: str, node: Node, mistakes: Mistakes) -> Node:
    """One tile, piece, family or deck, with its unknown keys reported."""
    form = _FORMS.get(section)
    if form is None or not isinstance(node, MapNode):
        return node
    mapping = form.known_keys(node, mistakes)
    if form is TileForm:
        mapping = mapping.copy()
        if isinstance(upgraded := mapping.get("upgraded"), MapNode):
            mapping["upgraded"] = UpgradedForm.known_keys(
                _without_second_upgrade(upgraded, mistakes), mistakes
            )
        if isinstance(rules := mapping.get("rules"), MapNode):
            mapping["rules"] = _dotted(rules, mistakes)
    return mapping


def _without_second_upgrade(upgraded: MapNode, mistakes: Mistakes) -> MapNode:
    if "upgraded" not in upgraded:
        return upgraded
    message = "a tile has only two sides, so its upgraded side cannot be upgraded again"
    help = 'delete this "upgraded", or make what it holds a tile of its own'
    mistakes.append(Diagnostic("unknown-key", message, upgraded.written["upgraded"].span, help))
    return upgraded.only(upgraded.keys() - {"upgraded"})


def _map_or_none(node: Node, mistakes: Mistakes) -> MapNode | None:
    with mistakes.catching():
        return as_map(node)
    return None


def _is_newer(mapping: MapNode, mistakes: Mistakes) -> bool:
    try:
        version = as_whole(mapping["format"], 1, limits.NUMBER, "the format")
    except (KeyError, InvalidValue):
        return False
    if version > limits.FORMAT:
        message = f"this pack is in format {version}, and this kfdsl reads format {limits.FORMAT}"
        help = "it was written for a newer kfdsl: upgrade kfdsl to use it"
        mistakes.append(Diagnostic("newer-format", message, mapping["format"].span, help))
    return version > limits.FORMAT


def _tidy_pack(written: MapNode, unread_words: set[str], mistakes: Mistakes) -> MapNode:
    kept = written.only({key for key in written if not key.startswith(IGNORED_PREFIX)})
    mapping = PackForm.known_keys(kept, mistakes).copy()
    for node in kept.values():
        if isinstance(node, MapNode) and not any(node is value for value in mapping.values()):
            unread_words.update(node)
    for section in [key for key in _MAPS if mapping.has(key)]:
        entries = _map_or_none(mapping[section], mistakes)
        if entries is None:
            unread_words.update(re.findall(r"\w+", " ".join(texts_in(mapping[section])).lower()))
            del mapping[section]
        elif section == "rules":
            mapping[section] = _dotted(entries, mistakes)
        elif section == "roles":
            mapping[section] = RolesForm.known_keys(entries, mistakes)
        else:
            entries = _without_stray_fields(section, entries, mistakes)
            tidied = ((entries.written[k], _tidy_entry(section, v, mistakes)) for k, v in entries.items())
            mapping[section] = MapNode(entries.span, tidied)
    return mapping


def _without_stray_fields(section: str, entries: MapNode, mistakes: Mistakes) -> MapNode:
    """The entries, without fields that are indented too little. Each run of those is one mistake."""
    fields = _FORMS[section].key_names() if section in _FORMS else []
    kept = MapNode(entries.span)
    straying = False
    for key, node in entries.items():
        is_stray = key in fields and (
            straying or key == "upgraded" or isinstance(node, LocatedText | ListNode)
        )
        if not is_stray:
            kept.put(entries.written[key], node)
        elif not straying:
            message = f'"{key}" is a field of {_FORMS[section].noun}, but stands directly under "{section}"'
            help = "indent it further than the name that it belongs to"
            mistakes.append(Diagnostic("indentation", message, entries.written[key].span, help))
        straying = is_stray
    return kept


def _dotted(rules: MapNode, mistakes: Mistakes) -> MapNode:
    """Rules written as `bid: {losers: lost}`, as `bid.losers: lost`."""
    flat = MapNode(rules.span)
    for name, node in rules.entries():
        grouped = isinstance(node, MapNode) and node and "." not in name
        inner = [(respelt(key, f"{name}.{key}"), v) for key, v in as_map(node).entries()] if grouped else []
        _join(flat, MapNode(rules.span, inner or [(name, node)]), mistakes)
    return flat


def _join(mapping: MapNode, other: MapNode, mistakes: Mistakes, section: str = "") -> None:
    """Add another file's part. Each tile, piece or rule is written in one file only."""
    for key, node in other.items():
        earlier = mapping.get(key)
        if earlier is None:
            mapping.put(other.written[key], node)
        elif not section and isinstance(earlier, MapNode) and isinstance(node, MapNode):
            mapping[key] = joined = earlier.copy()
            _join(joined, node, mistakes, key)
        elif not section and key in ("extends", "remove") and mapping.has(key) and other.has(key):
            mapping[key] = ListNode(earlier.span, [*items_in(earlier), *items_in(node)])
        elif not isinstance(node, Faulty) and not (
            key == "format" and isinstance(node, LocatedText) and node == earlier
        ):
            mistakes.append(duplicate(other.written[key], mapping.written[key]))
