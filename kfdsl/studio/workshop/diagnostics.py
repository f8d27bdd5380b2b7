"""Diagnostics for a form: which field each is about, which words are at fault, and the field as mended."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

from kfdsl.packs.merge.merging import Address
from kfdsl.studio.payloads import Json
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.yamlio.nodes import ListNode, MapNode, Node, texts_in


class Addresses:
    """Finds the key of a merged pack that a place in a file is about."""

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
        return max((address for place, address in on_its_line if _holds(place, span)), key=len, default=())


def diagnostic_data(diagnostic: Diagnostic, addresses: Addresses, line: int) -> Json:
    """A diagnostic for the page. Its `line` is in the saved file, and its `span` in the draft."""
    span, fix = diagnostic.span, diagnostic.fix
    address = addresses.of(span)
    data: Json = {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "file": Path(span.file).name,
        "line": line,
        "address": address,
        "span": asdict(span),
    }
    if fix:
        data["text_fix"] = {"span": asdict(fix.span), "replacement": fix.replacement}
    node = addresses.content.at(*address)
    texts = list(texts_in(node)) if isinstance(node, LocatedText | ListNode) else []
    for at_fault in texts:
        if marked := _split(at_fault, span):
            data["marked"] = marked
            if isinstance(node, ListNode):
                data["item"] = next((index for index, item in enumerate(node) if item is at_fault), None)
        if fix and (parts := _split(at_fault, fix.span)):
            mended = [parts[0] + fix.replacement + parts[2] if text is at_fault else text for text in texts]
            data["fix"] = {
                "title": fix.title(parts[1]),
                "value": mended if isinstance(node, ListNode) else mended[0],
            }
    return data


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


def _holds(outer: Span, inner: Span) -> bool:
    first, last = (outer.line, outer.column), (outer.end_line, outer.end_column)
    return outer.file == inner.file and first <= (inner.line, inner.column) <= last


def _split(text: LocatedText, span: Span) -> tuple[str, str, str] | None:
    """The text before a span, in it, and after it."""
    if not _holds(text.span, span):
        return None
    starts = [(at.line, at.column) for at in (text.locate(index, index + 1) for index in range(len(text)))]
    first = sum(start < (span.line, span.column) for start in starts)
    last = sum(start < (span.end_line, span.end_column) for start in starts)
    return text[:first], text[first:last], text[last:]
