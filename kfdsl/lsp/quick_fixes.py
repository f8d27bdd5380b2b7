"""The edits that an editor offers beside a diagnostic."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from kfdsl.lsp.cursor import cursor_at
from kfdsl.packs.lints import CODES
from kfdsl.packs.load import Pack
from kfdsl.support.diagnostics import Diagnostic, Fix, PackError
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.editing.fixes import text_at
from kfdsl.yamlio.editing.values import with_value
from kfdsl.yamlio.encoding import LINE_END
from kfdsl.yamlio.source_map import SourceText


@dataclass(frozen=True, slots=True)
class QuickFix:
    title: str
    fix: Fix


def quick_fixes(diagnostic: Diagnostic, text: str, pack: Pack) -> Iterator[QuickFix]:
    """The edits to offer for a diagnostic, given the text of its file."""
    if fix := diagnostic.fix:
        yield QuickFix(fix.title(text_at(fix.span, text)), fix)
    else:
        # Several sentences are a list, which cannot go between quotes or into another list.
        line = "".join(LINE_END.split(text)[diagnostic.span.line - 1 : diagnostic.span.line])
        follows_key = line[: diagnostic.span.column - 1].rstrip().endswith(":")
        for meaning in (each for each in diagnostic.meanings if follows_key or len(each.sentences) == 1):
            yield QuickFix(f"Mean \u201c{meaning.english}\u201d", Fix(diagnostic.span, meaning.written))
    if diagnostic.code in CODES:
        with suppress(PackError):
            yield from _allowing(diagnostic, text, pack)


def _allowing(warning: Diagnostic, text: str, pack: Pack) -> Iterator[QuickFix]:
    cursor = cursor_at(text, warning.span.line - 1, warning.span.column - 1)
    rules = pack.ruleset
    if cursor is None or rules is None:
        return
    section, id = (*cursor.keys, identifier(cursor.text), "")[:2]
    if section in ("tiles", "change") and id in rules.tile_ids:
        tile = rules.tiles[rules.tile_ids[id]]
        edited = with_value(text, (section, id, "allow"), [*tile.allow, warning.code])
        yield QuickFix(f"Allow {warning.code} on {id}", _as_fix(text, edited, warning.span.file))


def _as_fix(before: str, after: str, file: str) -> Fix:
    """The one stretch in which the texts differ."""
    old, new = (LINE_END.sub("\n", text.lstrip("\ufeff")) for text in (before, after))
    shorter = min(len(old), len(new))
    start = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    kept = next((at for at in range(shorter - start) if old[-1 - at] != new[-1 - at]), shorter - start)
    line_end = LINE_END.search(before)
    replacement = new[start : len(new) - kept].replace("\n", line_end[0] if line_end else "\n")
    return Fix(SourceText(before, file).span(start, len(old) - kept), replacement)
