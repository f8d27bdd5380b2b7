"""Applying fixes to the text of a file."""

from collections.abc import Iterable

from kfdsl.support.diagnostics import Fix, Span
from kfdsl.yamlio.encoding import LINE_END


def with_fixes(text: str, fixes: Iterable[Fix]) -> str:
    """The text with these repairs made. They must not overlap."""
    line_starts = _line_starts(text)
    for fix in sorted(fixes, key=lambda fix: fix.span, reverse=True):
        start, end = _offsets(fix.span, line_starts)
        text = text[:start] + fix.replacement + text[end:]
    return text


def text_at(span: Span, text: str) -> str:
    """The text inside a span, which is empty if there is no such line."""
    line_starts = _line_starts(text)
    return text[slice(*_offsets(span, line_starts))] if span.end_line <= len(line_starts) else ""


def _line_starts(text: str) -> list[int]:
    return [len(text) - len(text.lstrip("\ufeff")), *(end.end() for end in LINE_END.finditer(text))]


def _offsets(span: Span, line_starts: list[int]) -> tuple[int, int]:
    return line_starts[span.line - 1] + span.column - 1, line_starts[span.end_line - 1] + span.end_column - 1
