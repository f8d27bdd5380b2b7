"""Maps merge key by key; anything else is replaced whole.

Each entry remembers which packs wrote it. So when two parents share an ancestor, what one of them merely
inherited gives way to what the other changed, and only two real changes clash.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kfdsl.packs.merge.layers import Layer
from kfdsl.support.diagnostics import Diagnostic, Span, Written
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import Faulty, Node, Null, Table, texts_in

Address = tuple[str, ...]
Writers = frozenset[Layer]


@dataclass(frozen=True, slots=True)
class Entry:
    """A key and its value. A dropped key stays, with `Null`."""

    key: Written
    value: Node | Entries | Clash
    writers: Writers

    @property
    def dropped(self) -> bool:
        return isinstance(self.value, Null)


@dataclass(frozen=True, slots=True)
class Clash:
    """Two parents disagree. It is a mistake only if nothing later sets the field."""

    first: Entry
    second: Entry
    span: Span


class Entries(dict[str, Entry]):
    def inside(self, key: str) -> Entries:
        entry = self.get(key)
        return entry.value if entry and isinstance(entry.value, Entries) else Entries()

    def live(self) -> list[str]:
        return [key for key, entry in self.items() if not entry.dropped]


def overlay(under: Entries, over: Table, layer: Layer) -> Entries:
    """A child's map on top of what it inherits."""
    merged = Entries(under)
    own = frozenset([layer])
    for key, node in over.items():
        old = under.get(key)
        if not isinstance(node, Table):
            merged[key] = Entry(over.written[key], node, own | old.writers if old else own)
        elif old and isinstance(old.value, Entries):
            merged[key] = Entry(old.key, overlay(old.value, node, layer), own | old.writers)
        else:
            merged[key] = Entry(over.written[key], overlay(Entries(), node, layer), own)
    return merged


@dataclass(frozen=True)
class Parents:
    """Two sides to combine: the packs that each is made of, and the place that brings them together."""

    first: Writers
    second: Writers
    span: Span

    def combine(self, first: Entries, second: Entries, address: Address = ()) -> Entries:
        combined = Entries()
        for key in first | second:
            one, other = first.get(key), second.get(key)
            if one and other:
                combined[key] = self._entry(one, other, (*address, key))
            elif one and not one.writers <= self.second:
                combined[key] = one
            elif other and not other.writers <= self.first:
                combined[key] = other
        return combined

    def _entry(self, one: Entry, other: Entry, address: Address) -> Entry:
        if (other.writers <= self.first and not one.writers <= self.second) or one is other:
            return one
        if one.writers <= self.second and not other.writers <= self.first:
            return other
        writers = one.writers | other.writers
        if isinstance(one.value, Entries) and isinstance(other.value, Entries):
            first, second = one.value, other.value
            if len(address) == 2 and address[0] == "tiles" and not one.writers & other.writers:
                first, second = _with_gaps(one, first, second), _with_gaps(other, second, first)
            return Entry(one.key, self.combine(first, second, address), writers)
        agreed = _meaning(one) == _meaning(other) or isinstance(one.value, Clash | Faulty)
        return Entry(one.key, one.value if agreed else Clash(one, other, self.span), writers)


def _with_gaps(tile: Entry, fields: Entries, rival: Entries) -> Entries:
    """Two unrelated tiles of one id must not blend, so a field that only one has counts as a difference."""
    gap = Entry(tile.key, Null(tile.key.span), tile.writers)
    return Entries(fields | {key: gap for key in rival if key not in fields})


def _meaning(entry: Entry) -> object:
    """What is left of a value without its letter case, spacing and list punctuation."""
    if isinstance(entry.value, Entries | Clash):
        return entry
    return (
        None if entry.dropped else re.findall(r"[^\W_]+|[^\w\s,;]", " ".join(texts_in(entry.value)).lower())
    )


def settle(entries: Entries, span: Span, mistakes: Mistakes, address: Address = ()) -> Table:
    """The merged content as nodes, with each clash that is left reported."""
    table = Table(span)
    for key, entry in entries.items():
        value = entry.value
        if isinstance(value, Clash):
            mistakes.append(_conflict(value, (*address, key)))
            value = Faulty(entry.key.span)
        elif isinstance(value, Entries):
            value = settle(value, entry.key.span, mistakes, (*address, key))
        table[key], table.written[key] = value, entry.key
    return table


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
        while isinstance(entry.value, Entries) and entry.value:
            entry = max(entry.value.values(), key=lambda inner: len(inner.writers))
        yield entry.key.span, f"{parent} {'leaves it out' if entry.dropped else 'sets it'} here"
