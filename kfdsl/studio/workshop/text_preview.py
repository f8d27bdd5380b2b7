"""The errors of what is typed in the YAML tab, at once, as long as the typing stays inside one tile."""

from dataclasses import asdict

from kfdsl.packs.editing.draft import differences
from kfdsl.packs.editing.line_merge import hunks
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.preview import preview
from kfdsl.studio.workshop.requests import (
    FileText,
    Line,
)
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import LocatedText, Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import LINE_END
from kfdsl.yamlio.nodes import ListNode, MapNode, value_of
from kfdsl.yamlio.reading import read_text


def text_preview(workshop: Workshop, file: Line, text: FileText) -> Json | None:
    """The tile in which `text` differs from the draft, with its errors. None if there is no one tile."""
    draft, rules, path = workshop.draft, workshop.drawn, workshop.file_called(file)
    old, new = LINE_END.split(draft.texts[path]), text.split("\n")
    changes, own = hunks(old, new), draft.files.maps[path]
    tiles = [own.map_at(section) for section in ("tiles", "change")]
    starts = sorted(
        (key.span.line - 1, id, index)
        for index, mapping in enumerate([*tiles, own])
        for id, key in mapping.written.items()
    )
    above = [
        each
        for each in starts
        if changes and each[0] <= changes[0].start - (changes[0].start == changes[0].end)
    ]
    if not rules or not above or above[-1][2] == len(tiles):
        return None
    start, tile, section = above[-1]
    end = next((line for line, *_ in starts if line > start), len(old))
    mistakes = Mistakes()
    entry = read_text("\n".join(new[start : end + len(new) - len(old)]), str(path), mistakes, start + 1)
    fields = entry.get(tile) if isinstance(entry, MapNode) and len(entry) == 1 else None
    if changes[-1].end > end or mistakes or not isinstance(fields, MapNode):
        return None
    edits = differences(value_of(tiles[section][tile]), value_of(fields), ("tiles", tile))
    found = preview(draft.pack.content, rules, None, tile, [(at[2:], value) for at, _, value in edits])
    placed = [
        each | {"file": file, "span": asdict(_span_of(each, fields)), "text_fix": None}
        for each in found["diagnostics"]
    ]
    return {"tile": tile, "diagnostics": placed}


def _span_of(diagnostic: Json, fields: MapNode) -> Span:
    node = fields.at(*diagnostic["address"][2:]) or fields
    for text in node if isinstance(node, ListNode) else [node]:
        if isinstance(text, LocatedText) and text == "".join(marked := diagnostic.get("marked", ())):
            return text.locate(len(marked[0]), len(text) - len(marked[2]))
    return node.span
