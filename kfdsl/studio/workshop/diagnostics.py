"""Diagnostics for a form: which field each is about, which words are at fault, and the field as mended."""

from dataclasses import asdict
from pathlib import Path

from kfdsl.packs.addresses import Addresses, encloses
from kfdsl.studio.payloads import Json
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.yamlio.nodes import ListNode, texts_in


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


def _split(text: LocatedText, span: Span) -> tuple[str, str, str] | None:
    """The text before a span, in it, and after it."""
    if not encloses(text.span, span):
        return None
    starts = [(at.line, at.column) for at in (text.locate(index, index + 1) for index in range(len(text)))]
    first = sum(start < (span.line, span.column) for start in starts)
    last = sum(start < (span.end_line, span.end_column) for start in starts)
    return text[:first], text[first:last], text[last:]
