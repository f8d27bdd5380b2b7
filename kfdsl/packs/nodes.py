"""What a file says, as a tree in which every part knows its place.

Every scalar is text (`Written`), however it was quoted: the field that reads it decides what it means.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from kfdsl.core.diagnostics import Span, Written
from kfdsl.core.spelling import identifier


@dataclass(frozen=True, slots=True)
class Null:
    """A written `null`."""

    span: Span


@dataclass(frozen=True, slots=True)
class Faulty:
    """A value whose mistake is already reported. It causes no further message."""

    span: Span


class Items(list["Node"]):
    def __init__(self, span: Span, items: Iterable[Node] = ()) -> None:
        super().__init__(items)
        self.span = span


class Table(dict[str, "Node"]):
    """A map. Its keys are in their one spelling (key_mine); `written` holds them as typed (Key mine)."""

    def __init__(self, span: Span, entries: Iterable[tuple[Written, Node]] = ()) -> None:
        super().__init__()
        self.span = span
        self.written: dict[str, Written] = {}
        for key, value in entries:
            self.put(key, value)

    def put(self, key: Written, value: Node) -> None:
        name = identifier(key)
        self[name] = value
        self.written[name] = key

    def name(self, key: str) -> Written:
        """A key in its one spelling, with its place."""
        return respelt(self.written[key], key)

    def entries(self) -> list[tuple[Written, Node]]:
        return [(self.name(key), value) for key, value in self.items()]

    def table(self, *path: str) -> Table:
        """The map at this path, or an empty one."""
        node = self.at(*path)
        return node if isinstance(node, Table) else Table(self.span)

    def at(self, *path: str) -> Node | None:
        node: Node | None = self
        for key in path:
            node = node.get(key) if isinstance(node, Table) else None
        return node

    def has(self, key: str) -> bool:
        """Whether the key is set, rightly or wrongly."""
        return key in self and not isinstance(self[key], Null)


Node: TypeAlias = Written | Null | Faulty | Items | Table


def respelt(written: Written, text: str) -> Written:
    """Other text for the same place."""
    return written if written == text else Written(text, written.span, lambda start, end: written.span)


def part(written: Written, start: int, end: int) -> Written:
    """written[start:end], which still knows its place."""
    return Written(
        written[start:end], written.locate(start, end), lambda a, b: written.locate(start + a, start + b)
    )


def plain(node: Node) -> Any:
    """The tree as dicts, lists, strings and None, with its keys as typed."""
    if isinstance(node, Table):
        return {str(node.written[key]): plain(value) for key, value in node.items()}
    if isinstance(node, Items):
        return [plain(item) for item in node]
    return str(node) if isinstance(node, Written) else None
