"""Diagnostics for a form: which field each is about, which words are at fault, and the field as mended."""

from collections.abc import Iterator
from pathlib import Path

from kfdsl.packs.merge.merging import Address
from kfdsl.studio.payloads import Json
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.yamlio.nodes import ListNode, MapNode, Node, texts_in


def diagnostic_data(diagnostic: Diagnostic, content: MapNode, line: int) -> Json:
    """`content` is the merged pack with its edits, and `line` is where the saved file has the mistake."""
    span, fix = diagnostic.span, diagnostic.fix
    address = address_of(span, content)
    data: Json = {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "file": Path(span.file).name,
        "line": line,
        "address": address,
    }
    node = content.at(*address)
    texts = list(texts_in(node)) if isinstance(node, LocatedText | ListNode) else []
    for at_fault in texts:
        if marked := _split(at_fault, span):
            data["marked"] = marked
        if fix and (parts := _split(at_fault, fix.span)):
            mended = [parts[0] + fix.replacement + parts[2] if text is at_fault else text for text in texts]
            data["fix"] = {
                "title": fix.title(parts[1]),
                "value": mended if isinstance(node, ListNode) else mended[0],
            }
    return data


def address_of(span: Span, content: MapNode) -> Address:
    """The innermost key of the merged pack that a span is about. Empty if there is none."""
    return max(_addresses(content, span), key=len, default=())


def _addresses(mapping: MapNode, span: Span, above: Address = ()) -> Iterator[Address]:
    """The addresses of the keys and values in which a span starts."""
    for key, node in mapping.items():
        if _holds(mapping.written[key].span, span) or any(_holds(part, span) for part in _spans(node)):
            yield (*above, key)
        if isinstance(node, MapNode):
            yield from _addresses(node, span, (*above, key))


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
