"""Diagnostics for a form: which field each is about, which words are at fault, and the field as mended."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kfdsl.core.diagnostics import Diagnostic, Span, Written
from kfdsl.packs.merging import Address
from kfdsl.packs.nodes import Items, Node, Table, texts_in
from kfdsl.studio.box import Json


def problems(diagnostics: Iterable[Diagnostic], content: Table) -> list[Json]:
    return [_problem(each, content) for each in sorted(diagnostics, key=lambda each: each.severity)]


def _problem(diagnostic: Diagnostic, content: Table) -> Json:
    span, fix = diagnostic.span, diagnostic.fix
    address = max(_addresses(content, span), key=len, default=())
    problem: Json = {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "place": f"{Path(span.file).name}, line {span.line}",
        "address": address,
    }
    node = content.at(*address)
    texts = list(texts_in(node)) if isinstance(node, Written | Items) else []
    for at_fault in texts:
        if marked := _split(at_fault, span):
            problem["marked"] = marked
        if fix and (parts := _split(at_fault, fix.span)):
            mended = [parts[0] + fix.replacement + parts[2] if text is at_fault else text for text in texts]
            problem["fix"] = {
                "words": fix.replacement,
                "value": mended if isinstance(node, Items) else mended[0],
            }
    return problem


def _addresses(table: Table, span: Span, above: Address = ()) -> Iterator[Address]:
    """Of the keys and values in which a span starts."""
    for key, node in table.items():
        if _holds(table.written[key].span, span) or any(_holds(part, span) for part in _spans(node)):
            yield (*above, key)
        if isinstance(node, Table):
            yield from _addresses(node, span, (*above, key))


def _spans(node: Node) -> list[Span]:
    if isinstance(node, Table):
        return []
    return [node.span, *(item.span for item in node)] if isinstance(node, Items) else [node.span]


def _holds(outer: Span, inner: Span) -> bool:
    start = inner.line, inner.column
    return outer.file == inner.file and (outer.line, outer.column) <= start <= (
        outer.end_line,
        outer.end_column,
    )


def _split(text: Written, span: Span) -> tuple[str, str, str] | None:
    """The text before a span, in it, and after it."""
    if not _holds(text.span, span):
        return None
    starts = [(at.line, at.column) for at in (text.locate(index, index + 1) for index in range(len(text)))]
    first = sum(start < (span.line, span.column) for start in starts)
    last = sum(start < (span.end_line, span.end_column) for start in starts)
    return text[:first], text[first:last], text[last:]
