"""Completion in the text of a pack's file: the same as the language server gives an editor."""

from dataclasses import asdict

from kfdsl.lsp.cursor import cursor_at
from kfdsl.lsp.features import offer
from kfdsl.packs.load import Pack
from kfdsl.studio.payloads import Json


def completion_in_text(text: str, line: int, column: int, pack: Pack) -> Json:
    """Suggestions for the line's letters from `start` to `end`. Lines and columns count from 0."""
    cursor = cursor_at(text, line, column)
    if cursor is None:
        return {"start": column, "end": column, "suggestions": [], "ending": ""}
    found = offer(cursor, pack)
    return {
        "start": column - found.before,
        "end": column + found.after,
        "suggestions": [asdict(each) for each in found.suggestions],
        "ending": found.ending,
    }
