"""Maps merge key by key; anything else is replaced whole, unless it is a list that a pack adds to.

Each entry remembers which packs wrote it. So when two parents share an ancestor, what one of them merely
inherited gives way to what the other changed, and only two real changes clash.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from kfdsl.packs.merge.additions import Addition, extended, read_additions, says_additions
from kfdsl.packs.merge.layers import PackLayer
from kfdsl.packs.models import LIST_KEYS, SideForm
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import Faulty, MapNode, Node, Null, texts_in

Address = tuple[str, ...]
Writers = frozenset[PackLayer]


@dataclass(frozen=True, slots=True)
class MergedEntry:
    """A key and its value. A dropped key stays, with `Null`.

    Packs that only add to a list are not among its `writers`. With no writer at all, its value is `Null`.
    """

    key: LocatedText
    value: Node | MergedMap | Clash
    writers: Writers
    additions: tuple[Addition, ...] = ()

    @property
    def dropped(self) -> bool:
        return isinstance(self.value, Null) and bool(self.writers)


class Clash(NamedTuple):
    """A field that two parents set differently. It is a mistake only if nothing later sets it."""

    first: MergedEntry
    second: MergedEntry
    span: Span


class MergedMap(dict[str, MergedEntry]):
    def inside(self, key: str) -> MergedMap:
        entry = self.get(key)
        return entry.value if entry and isinstance(entry.value, MergedMap) else MergedMap()

    def live(self) -> list[str]:
        return [key for key, entry in self.items() if not entry.dropped]


def overlay(
    under: MergedMap, over: MapNode, layer: PackLayer, mistakes: Mistakes, address: Address = ()
) -> MergedMap:
    """A child's map on top of what it inherits."""
    merged = MergedMap(under)
    own = frozenset([layer])
    for key, node in over.items():
        old, inner = under.get(key), (*address, key)
        if not isinstance(node, MapNode):
            merged[key] = MergedEntry(over.written[key], node, own | old.writers if old else own)
        elif (mark := LIST_KEYS.at(inner)) and says_additions(node):
            old = old or _unwritten(over.written[key])
            additions = read_additions(over.written[key], node, mark, layer, old.additions, mistakes)
            merged[key] = replace(old, additions=additions)
        elif old and isinstance(old.value, MergedMap):
            fields = overlay(old.value, node, layer, mistakes, inner)
            merged[key] = MergedEntry(old.key, fields, own | old.writers)
        else:
            merged[key] = MergedEntry(
                over.written[key], overlay(MergedMap(), node, layer, mistakes, inner), own
            )
    return merged


def _unwritten(key: LocatedText) -> MergedEntry:
    return MergedEntry(key, Null(key.span), frozenset())


class ParentPair(NamedTuple):
    """Two sides to combine: the packs that each is made of, and the place that brings them together."""

    first: Writers
    second: Writers
    span: Span

    def combine(self, first: MergedMap, second: MergedMap, address: Address = ()) -> MergedMap:
        combined = MergedMap()
        for key in first | second:
            one, other = first.get(key), second.get(key)
            entry = None
            if one and other and one.writers and other.writers:
                entry = self._entry(one, other, (*address, key))
            elif one and not one.writers <= self.second:
                entry = one
            elif other and not other.writers <= self.first:
                entry = other
            additions = self._additions(one.additions if one else (), other.additions if other else ())
            if additions or (entry and entry.additions):
                entry = replace(entry or _unwritten(additions[0].field), additions=additions)
            if entry:
                combined[key] = entry
        return combined

    def _additions(self, first: tuple[Addition, ...], second: tuple[Addition, ...]) -> tuple[Addition, ...]:
        """The additions of both sides, except any that one side inherited and then wrote over."""
        return (
            *(each for each in first if each in second or each.layer not in self.second),
            *(each for each in second if each.layer not in self.first),
        )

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


def to_nodes(
    entries: MergedMap, span: Span, mistakes: Mistakes, address: Address = (), front: MapNode | None = None
) -> MapNode:
    """The merged content as nodes, with additions in their lists, and each clash that is left reported.

    `front` is given for an upgraded side, which inherits its lists.
    """
    mapping = MapNode(span)
    mapping.update({key: Null(span) for key in entries})  # so that the keys keep their order
    back = "upgraded" if address[:-1] == ("tiles",) else None
    for key in sorted(entries, key=lambda key: key == back):
        entry = entries[key]
        value = entry.value
        if isinstance(value, Clash):
            mistakes.append(_conflict(value, (*address, key)))
            value = Faulty(entry.key.span)
        elif isinstance(value, MergedMap):
            value = to_nodes(
                value, entry.key.span, mistakes, (*address, key), mapping if key == back else None
            )
        mapping[key], mapping.written[key] = value, entry.key
        if entry.additions:
            _add_to(mapping, key, entry, address, front, mistakes)
    return mapping


def _add_to(
    mapping: MapNode,
    key: str,
    entry: MergedEntry,
    address: Address,
    front: MapNode | None,
    mistakes: Mistakes,
) -> None:
    if entry.dropped and address in (("seasons",), ("routines",)):
        return  # another parent dropped it, and it does not come back as these few steps
    mark = LIST_KEYS.at((*address, key))
    assert mark is not None
    base = mapping[key] if entry.writers else None
    if front is not None and key in SideForm.key_names() and not mapping.has(key):
        base = front.get(key)
    mapping[key] = extended(base, entry.additions, mark, mistakes)
    mapping.written[key] = max(entry.additions, key=lambda addition: addition.order).field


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
