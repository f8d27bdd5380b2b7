"""The key of a merged pack that a place in a file is about."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from kfdsl.packs.merge.merging import Address
from kfdsl.support.diagnostics import Span
from kfdsl.yamlio.nodes import ListNode, MapNode, Node


class Addresses:
    def __init__(self, content: MapNode) -> None:
        self.content = content

    @cached_property
    def _by_line(self) -> dict[tuple[str, int], list[tuple[Span, Address]]]:
        by_line = defaultdict(list)
        for span, address in _places(self.content):
            for line in range(span.line, span.end_line + 1):
                by_line[span.file, line].append((span, address))
        return by_line

    def of(self, span: Span) -> Address:
        """The address of the innermost key around a place, or an empty one."""
        on_its_line = self._by_line.get((span.file, span.line), ())
        return max((address for place, address in on_its_line if encloses(place, span)), key=len, default=())


def _places(mapping: MapNode, above: Address = ()) -> Iterator[tuple[Span, Address]]:
    """Where each key and each value is written."""
    for key, node in mapping.items():
        for span in (mapping.written[key].span, *_spans(node)):
            yield span, (*above, key)
        if isinstance(node, MapNode):
            yield from _places(node, (*above, key))


def _spans(node: Node) -> list[Span]:
    if isinstance(node, MapNode):
        return []
    return [node.span, *(item.span for item in node)] if isinstance(node, ListNode) else [node.span]


def encloses(outer: Span, inner: Span) -> bool:
    first, last = (outer.line, outer.column), (outer.end_line, outer.end_column)
    return outer.file == inner.file and first <= (inner.line, inner.column) <= last
