"""Completion in a form's field and in a file's text: the same as the language server gives an editor."""

from dataclasses import asdict

from pydantic import NonNegativeInt

from kfdsl.language.parsing.completion import complete
from kfdsl.lsp.cursor import cursor_at
from kfdsl.lsp.features import offer
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.requests import (
    FileText,
    Line,
)
from kfdsl.studio.workshop.workshop import Workshop


def completion_in_field(
    workshop: Workshop, field: Line, sentence: Line, at: int, on_tile: bool = True
) -> Json:
    return asdict(complete(field, sentence, at, workshop.pack.vocabulary, on_tile))


def completion_in_text(
    workshop: Workshop, text: FileText, line: NonNegativeInt, column: NonNegativeInt
) -> Json:
    """Suggestions for the line's letters from `start` to `end`. Lines and columns count from 0."""
    cursor = cursor_at(text, line, column)
    if cursor is None:
        return {"start": column, "end": column, "suggestions": [], "ending": ""}
    found = offer(cursor, workshop.pack)
    return {
        "start": column - found.before,
        "end": column + found.after,
        "suggestions": [asdict(each) for each in found.suggestions],
        "ending": found.ending,
    }
