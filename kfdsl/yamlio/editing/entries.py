"""Editing the entries of a long map, such as a pack's tiles.

An edit reads its whole text several times. Here each gets only the lines of its own entry, so the time
grows with the number of edits, and not with that times the size of the file.
"""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from kfdsl.support.spelling import identifier
from kfdsl.yamlio.editing.rows import Layout, YamlRow
from kfdsl.yamlio.encoding import LINE_END

_COLON = re.compile(r"[ \t]*:")


class EntryEdit(NamedTuple):
    """An edit of one entry, which `change` makes in a YAML text. A new one goes `after` another, or last."""

    entry: str
    change: Callable[[str], str]
    after: str | None = None


def with_entries_edited(text: str, section: str, edits: Sequence[EntryEdit]) -> str:
    """The text with one edit each of some entries under a top-level key. Raises PackError."""
    layout, line_ends = Layout(text), set(LINE_END.findall(text))
    rows = _separate_rows(layout, section) if len(line_ends) == 1 else {}
    if not rows:
        if edits[1:] and not (layout.root and layout.root.child(section)):
            return with_entries_edited(edits[0].change(text), section, edits[1:])
        return reduce(lambda text, edit: edit.change(text), edits, text)
    lines = {entry: layout.verbatim[row.start : row.end] for entry, row in rows.items()}
    added = dict.fromkeys(rows, "")
    on_the_whole = []
    for edit in edits:
        host = edit.entry if edit.entry in lines else edit.after or next(reversed(rows))
        # A new entry is set apart by a blank line if the one before it is.
        heading = f"{section}:\n" + "\n" * layout.text.endswith("\n\n", 0, rows[host].start)
        changed = edit.change(f"{heading}{lines[host]}\n")
        if not changed.startswith(heading):  # the entry is gone, and the map may go with it
            on_the_whole.append(edit)
        elif host == edit.entry:
            lines[host] = changed.removeprefix(heading).removesuffix("\n")
        else:
            added[host] += changed.removeprefix(heading + lines[host]).removesuffix("\n")
    parts, end = [text[: len(text) - len(text.lstrip("\ufeff"))]], 0
    for entry, row in rows.items():
        parts += [layout.verbatim[end : row.start], lines[entry], added[entry]]
        end = row.end
    text = "".join([*parts, layout.verbatim[end:]]).replace("\n", line_ends.pop())
    return reduce(lambda text, edit: edit.change(text), on_the_whole, text)


def _separate_rows(layout: Layout, section: str) -> dict[str, YamlRow]:
    """The entries of the section. It has none to give if they share lines, or if an alias ties them."""
    entries = layout.root.child(section) if layout.root else None
    if not (layout.root and entries and entries.is_block and entries.entries):
        return {}
    if any(part.aliases for part in layout.root.walk()):
        return {}
    if not all(_COLON.match(layout.text, key.end) for key, _ in entries.entries):  # as after "? "
        return {}
    ids = (identifier(key.text or "") for key, _ in entries.entries)
    return dict(zip(ids, layout.rows(entries), strict=True))
