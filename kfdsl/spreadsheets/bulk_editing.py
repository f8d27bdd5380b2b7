"""Setting many values in YAML text.

`with_value` reads the whole text again for each value. Here it gets only the lines of one tile, so the time
grows with the number of values, and not with that times the size of the file.
"""

from collections.abc import Mapping

from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import TileForm
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.editing.rows import Layout, Row
from kfdsl.yamlio.editing.values import with_value
from kfdsl.yamlio.encoding import LINE_END
from kfdsl.yamlio.writing import Value


def with_values(text: str, section: str, values: Mapping[Address, Value], file: str) -> str:
    """The text with each value at its path inside a section such as "tiles". Raises PackError."""

    def edited(text: str, path: Address) -> str:
        return with_value(text, (section, *path), values[path], file, TileForm.spellings)

    def edited_alone(lines: str, path: Address) -> str:
        heading = f"{section}:\n"
        return edited(f"{heading}{lines}\n", path).removeprefix(heading).removesuffix("\n")

    paths = list(values)
    if paths:
        text = edited(text, paths.pop(0))  # after this, the section is there
    if not paths:
        return text
    layout, line_ends = Layout(text), set(LINE_END.findall(text))
    rows = _separate_rows(layout, section)
    if not rows or len(line_ends) != 1:
        for path in paths:
            text = edited(text, path)
        return text
    lines = {tile: layout.verbatim[row.start : row.end] for tile, row in rows.items()}
    last = next(reversed(lines.values()))
    added = []
    for path in paths:
        if path[0] in lines:
            lines[path[0]] = edited_alone(lines[path[0]], path)
        else:
            added.append(edited_alone(last, path).removeprefix(last))
    parts, end = [], 0
    for tile, row in rows.items():
        parts += [layout.verbatim[end : row.start], lines[tile]]
        end = row.end
    return "".join([*parts, *added, layout.verbatim[end:]]).replace("\n", line_ends.pop())


def _separate_rows(layout: Layout, section: str) -> dict[str, Row]:
    """The entries of the section. It has none to give if they share lines, or if an alias ties them."""
    tiles = layout.root.child(section) if layout.root else None
    if not (layout.root and tiles and tiles.is_block and tiles.entries):
        return {}
    if any(part.aliases for part in layout.root.walk()):
        return {}
    ids = (identifier(key.text or "") for key, _ in tiles.entries)
    return dict(zip(ids, layout.rows(tiles), strict=True))
