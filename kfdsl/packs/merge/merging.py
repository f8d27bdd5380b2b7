"""Maps merge key by key; anything else is replaced whole.

Each entry remembers which packs wrote it. So when two parents share an ancestor, what one of them merely
inherited gives way to what the other changed, and only two real changes clash.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kfdsl.packs.merge.layers import PackLayer
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import Faulty, MapNode, Node, Null, texts_in

Address = tuple[str, ...]
Writers = frozenset[PackLayer]


@dataclass(frozen=True, slots=True)
class MergedEntry:
    """A key and its value. A dropped key stays, with `Null`."""

    key: LocatedText
    value: Node | MergedMap | Clash
    writers: Writers

    @property
    def dropped(self) -> bool:
        return isinstance(self.value, Null)


@dataclass(frozen=True, slots=True)
class Clash:
    """Two parents disagree. It is a mistake only if nothing later sets the field."""

    first: MergedEntry
    second: MergedEntry
    span: Span


class MergedMap(dict[str, MergedEntry]):
    def inside(self, key: str) -> MergedMap:
        entry = self.get(key)
        return entry.value if entry and isinstance(entry.value, MergedMap) else MergedMap()

    def live(self) -> list[str]:
        return [key for key, entry in self.items() if not entry.dropped]


def overlay(under: MergedMap, over: MapNode, layer: PackLayer) -> MergedMap:
    """A child's map on top of what it inherits."""
    merged = MergedMap(under)
    own = frozenset([layer])
    for key, node in over.items():
        old = under.get(key)
        if not isinstance(node, MapNode):
            merged[key] = MergedEntry(over.written[key], node, own | old.writers if old else own)
        elif old and isinstance(old.value, MergedMap):
            merged[key] = MergedEntry(old.key, overlay(old.value, node, layer), own | old.writers)
        else:
            merged[key] = MergedEntry(over.written[key], overlay(MergedMap(), node, layer), own)
    return merged


@dataclass(frozen=True)
class Parents:
    """Two sides to combine: the packs that each is made of, and the place that brings them together."""

    first: Writers
    second: Writers
    span: Span

    def combine(self, first: MergedMap, second: MergedMap, address: Address = ()) -> MergedMap:
        combined = MergedMap()
        for key in first | second:
            one, other = first.get(key), second.get(key)
            if one and other:
                combined[key] = self._entry(one, other, (*address, key))
            elif one and not one.writers <= self.second:
                combined[key] = one
            elif other and not other.writers <= self.first:
                combined[key] = other
        return combined

    def _entry(self, one: MergedEntry, other: MergedEntry, address: Address) -> MergedEntry:
        if (other.writers <= self.first and not one.writers <= self.second) or one is other:
            return one
        if one.writers <= self.second and not other.writers <= self.first:
            return other
        writers = one.writers | other.writers
        if isinstance(one.value, MergedMap) and isinstance(other.value, MergedMap):
            first, second = one.value, other.value
            if len(address) == 2 and address[0] == "tiles" and not one.writers & other.writers:
                first, second = _with_gaps(one, first, second), _with_gaps(other, second, first)
            return MergedEntry(one.key, self.combine(first, second, address), writers)
        agreed = _meaning(one) == _meaning(other) or isinstance(one.value, Clash | Faulty)
        return MergedEntry(one.key, one.value if agreed else Clash(one, other, self.span), writers)


def _with_gaps(tile: MergedEntry, fields: MergedMap, rival: MergedMap) -> MergedMap:
    """Add a null for each field that only the rival has, so that unrelated tiles of one id clash."""
    gap = MergedEntry(tile.key, Null(tile.key.span), tile.writers)
    return MergedMap(fields | {key: gap for key in rival if key not in fields})


def _meaning(entry: MergedEntry) -> object:
    """What is left of a value without its letter case, spacing and list punctuation."""
    if isinstance(entry.value, MergedMap | Clash):
        return entry
    return (
        None if entry.dropped else re.findall(r"[^\W_]+|[^\w\s,;]", " ".join(texts_in(entry.value)).lower())
    )


def to_nodes(entries: MergedMap, span: Span, mistakes: Mistakes, address: Address = ()) -> MapNode:
    """The merged content as nodes, with each clash that is left reported."""
    mapping = MapNode(span)
    for key, entry in entries.items():
        value = entry.value
        if isinstance(value, Clash):
            mistakes.append(_conflict(value, (*address, key)))
            value = Faulty(entry.key.span)
        elif isinstance(value, MergedMap):
            value = to_nodes(value, entry.key.span, mistakes, (*address, key))
        mapping[key], mapping.written[key] = value, entry.key
    return mapping


def _conflict(clash: Clash, address: Address) -> Diagnostic:
    section, *rest = address
    what = ".".join(rest) or section
    help = f'set it in this pack too, under "{"change" if section == "tiles" else section}", to settle it'
    if not rest:
        help = f'set "{section}" in this pack too, to settle it'
    elif section == "tiles" and len(rest) == 1:
        help = 'one removes the tile and the other changes it: list it under "remove" in this pack too'
    related = tuple(_sides(clash))
    return Diagnostic("conflict", f'two parents set "{what}" differently', clash.span, help, related=related)


def _sides(clash: Clash) -> Iterator[tuple[Span, str]]:
    for entry, parent in ((clash.first, "one parent"), (clash.second, "another")):
        while isinstance(entry.value, MergedMap) and entry.value:
            entry = max(entry.value.values(), key=lambda inner: len(inner.writers))
        yield entry.key.span, f"{parent} {'leaves it out' if entry.dropped else 'sets it'} here"
