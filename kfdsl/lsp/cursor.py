"""Where a cursor stands in YAML that may be half typed: under which keys, and in which text."""

from contextlib import suppress
from dataclasses import dataclass

from kfdsl.support.spelling import identifier
from kfdsl.yamlio import limits
from kfdsl.yamlio.events import YamlSyntaxError, parse
from kfdsl.yamlio.source_map import SourceText
from kfdsl.yamlio.syntax_errors import UNPRINTABLE

_MARK = "\ue000"
_FINISHES = ("", ": ", '"', "'")
"""Endings to try on a half-typed line, to make it parse."""


@dataclass(frozen=True, slots=True)
class YamlCursor:
    """A place in YAML. `keys` lead to the value that it is in, or to the map whose key it is in."""

    keys: tuple[str, ...]
    text: str
    offset: int
    is_in_key: bool
    is_own_line: bool
    """Whether the text starts its line, and so may be a key that lacks its colon."""


@dataclass
class _Collection:
    is_map: bool
    key: str | None = None


def cursor_at(text: str, line: int, column: int) -> YamlCursor | None:
    """The cursor at a line and column from 0, or None in a comment or below a mistake in the layout."""
    if len(text) > limits.FILE_BYTES:
        return None
    lines = UNPRINTABLE.sub("\ufffd", SourceText(text, "").text).replace(_MARK, "\ufffd").split("\n")
    if line >= len(lines):
        return None
    before, after = lines[line][:column], lines[line][column:]
    if after.startswith(("'", '"')) and before.count(after[0]) % 2 == 0:
        before, after = before + after[0], after[1:]
    for finish in _FINISHES:
        for below in (lines[line + 1 :], []):
            marked = "\n".join([*lines[:line], before + _MARK + after + finish, *below])
            with suppress(YamlSyntaxError):
                return _find_mark(marked, finish)
    return None


def _find_mark(text: str, finish: str) -> YamlCursor | None:
    """The cursor where the mark stands. Parsing stops there, so mistakes below it do no harm."""
    around: list[_Collection] = []
    for event in parse(text):
        if len(around) > limits.NESTING:
            break
        if event.kind in ("list", "map"):
            around.append(_Collection(event.kind == "map"))
            continue
        if event.kind == "end":
            around.pop()
        is_key = bool(around) and around[-1].is_map and around[-1].key is None
        value = event.value
        if _MARK in value:
            keys = tuple(identifier(each.key) for each in around if each.key is not None)
            start = event.start
            is_own_line = not text[text.rfind("\n", 0, start) + 1 : start].strip()
            typed = value.replace(_MARK, "")
            return YamlCursor(
                keys, typed, value.index(_MARK), is_key and finish != ": ", is_own_line or finish == ": "
            )
        if around and around[-1].is_map:
            around[-1].key = value if is_key else None
    return None
