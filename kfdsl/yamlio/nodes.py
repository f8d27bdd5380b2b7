"""What a file says, as a tree in which every part knows its place.

Every scalar is text (`LocatedText`), however it was quoted: the field that reads it decides what it means.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.support.spelling import identifier


@dataclass(frozen=True, slots=True)
class Null:
    """A written `null`."""

    span: Span


@dataclass(frozen=True, slots=True)
class Faulty:
    """A value whose mistake is already reported. It causes no further message."""

    span: Span


class ListNode(list["Node"]):
    def __init__(self, span: Span, items: Iterable[Node] = ()) -> None:
        super().__init__(items)
        self.span = span


class MapNode(dict[str, "Node"]):
    """A map. Its keys are normalised (key_mine); `written` holds them as typed (Key mine)."""

    def __init__(self, span: Span, entries: Iterable[tuple[LocatedText, Node]] = ()) -> None:
        super().__init__()
        self.span = span
        self.written: dict[str, LocatedText] = {}
        for key, value in entries:
            self.put(key, value)

    def put(self, key: LocatedText, value: Node) -> None:
        name = identifier(key)
        self[name] = value
        self.written[name] = key

    def copy(self) -> MapNode:
        copied = MapNode(self.span)
        copied.update(self)
        copied.written.update(self.written)
        return copied

    def only(self, keys: Container[str]) -> MapNode:
        return MapNode(self.span, ((self.written[key], node) for key, node in self.items() if key in keys))

    def name(self, key: str) -> LocatedText:
        """A normalised key, with its place."""
        return respelt(self.written[key], key)

    def entries(self) -> list[tuple[LocatedText, Node]]:
        return [(self.name(key), value) for key, value in self.items()]

    def map_at(self, *path: str) -> MapNode:
        """The map at this path, or an empty one."""
        node = self.at(*path)
        return node if isinstance(node, MapNode) else MapNode(self.span)

    def at(self, *path: str) -> Node | None:
        node: Node | None = self
        for key in path:
            node = node.get(key) if isinstance(node, MapNode) else None
        return node

    def has(self, key: str) -> bool:
        """Whether the key is there and not null, even if its value has a mistake."""
        return key in self and not isinstance(self[key], Null)


Node: TypeAlias = LocatedText | Null | Faulty | ListNode | MapNode


def duplicate(key: LocatedText, earlier: LocatedText) -> Diagnostic:
    return Diagnostic(
        "duplicate-key",
        f'"{key}" is written twice',
        key.span,
        "keep one of the two",
        related=((earlier.span, "it is first written here"),),
    )


def put_once(mapping: MapNode, key: LocatedText, value: Node, mistakes: list[Diagnostic]) -> None:
    earlier = mapping.written.get(identifier(key))
    if earlier is None:
        mapping.put(key, value)
    else:
        mistakes.append(duplicate(key, earlier))


def respelt(written: LocatedText, text: str) -> LocatedText:
    """Another text, which reports its mistakes at the place of this one."""
    return written if written == text else LocatedText(text, written.span, lambda start, end: written.span)


def part(written: LocatedText, start: int, end: int) -> LocatedText:
    """written[start:end], which still knows its place."""
    return LocatedText(written[start:end], written.locate(start, end), partial(_shifted, written, start))


def _shifted(written: LocatedText, offset: int, start: int, end: int) -> Span:
    return written.locate(offset + start, offset + end)


def texts_in(node: Node) -> Iterator[LocatedText]:
    """Every key and scalar, in order."""
    if isinstance(node, LocatedText):
        yield node
    elif isinstance(node, ListNode):
        for item in node:
            yield from texts_in(item)
    elif isinstance(node, MapNode):
        for key, value in node.items():
            yield node.written[key]
            yield from texts_in(value)


def deep_copy(node: Node) -> Node:
    """New maps and lists. Scalars never change, so they are shared."""
    if isinstance(node, MapNode):
        copied = node.copy()
        copied.update({key: deep_copy(value) for key, value in node.items()})
        return copied
    return ListNode(node.span, map(deep_copy, node)) if isinstance(node, ListNode) else node


def size_of(node: Node) -> int:
    """How many keys and values there are."""
    if isinstance(node, MapNode):
        return 1 + len(node) + sum(map(size_of, node.values()))
    return 1 + sum(map(size_of, node)) if isinstance(node, ListNode) else 1


def plain(node: Node) -> Any:
    """The tree as dicts, lists, strings and None, with its keys as typed."""
    if isinstance(node, MapNode):
        return {str(node.written[key]): plain(value) for key, value in node.items()}
    if isinstance(node, ListNode):
        return [plain(item) for item in node]
    return str(node) if isinstance(node, LocatedText) else None


def value_of(node: Node | None) -> Any:
    """The tree as plain data, with keys spelt as ids (key_mine), and without those that hold null."""
    if isinstance(node, MapNode):
        return {key: value for key in node if (value := value_of(node[key])) is not None}
    return None if node is None else plain(node)
