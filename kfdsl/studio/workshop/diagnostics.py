"""Diagnostics for a form: which field each is about, which words are at fault, and the field as mended."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kfdsl.packs.addresses import Addresses, encloses
from kfdsl.packs.merge.merging import Address
from kfdsl.studio.payloads import Json
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.yamlio.nodes import ListNode, Node, texts_in

MOST_MENDS = 8  # of one field in a row, as one repair can uncover the next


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
            data["meanings"] = [
                {"english": each.english, "written": each.written}
                | {"value": _mended(node, at_fault, each.sentences)}
                for each in diagnostic.meanings
            ]
        if fix and (parts := _split(at_fault, fix.span)):
            value = _mended(node, at_fault, [parts[0] + fix.replacement + parts[2]])
            data["fix"] = {"title": fix.title(parts[1]), "value": value, "certain": fix.certain}
    return data


def certain_mends(diagnostics: Iterable[Json]) -> dict[Address, Any]:
    """The fields that have a certain repair, each as one such repair leaves it."""
    fixes = ((each["address"], each.get("fix")) for each in diagnostics)
    return {address: fix["value"] for address, fix in fixes if fix and fix["certain"]}


def _mended(field: Node | None, at_fault: LocatedText, lines: Sequence[str]) -> str | list[str]:
    """The value of a field, with these lines in place of one of its texts."""
    texts = texts_in(field) if field else ()
    mended = [line for text in texts for line in (lines if text is at_fault else [text])]
    return mended if isinstance(field, ListNode) or mended[1:] else mended[0]


def _split(text: LocatedText, span: Span) -> tuple[str, str, str] | None:
    """The text before a span, in it, and after it."""
    if not encloses(text.span, span):
        return None
    starts = [(at.line, at.column) for at in (text.locate(index, index + 1) for index in range(len(text)))]
    first = sum(start < (span.line, span.column) for start in starts)
    last = sum(start < (span.end_line, span.end_column) for start in starts)
    return text[:first], text[first:last], text[last:]
