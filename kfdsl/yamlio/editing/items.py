"""Following the items of a list through an edit, so that each keeps its comments.

A list may be spread over the keys of a map, as in `{add: [a, b], before c: d}`.
"""

from difflib import SequenceMatcher
from itertools import product
from typing import Any, NamedTuple

from kfdsl.support.spelling import identifier
from kfdsl.yamlio.editing.outline import YamlPart
from kfdsl.yamlio.editing.rows import Comment, Layout
from kfdsl.yamlio.editing.splices import Splice
from kfdsl.yamlio.writing import one_line

_LEAST_LIKENESS = 0.6  # of a list's item to the one that it is taken to be an edit of


class ListItem(NamedTuple):
    """An item of a list, under its map's `key`. The first item there has the `key_comments`."""

    key: str | None
    value: YamlPart
    comments: list[Comment]
    key_comments: list[Comment]


def items_of(layout: Layout, value: YamlPart) -> list[ListItem]:
    if not value.is_collection:
        return [ListItem(None, value, [], [])]
    if value.entries is None:
        return [ListItem(None, row.value, row.comments, []) for row in layout.rows(value)]
    items = []
    for (name, _), row in zip(value.entries, layout.rows(value), strict=True):
        inner = layout.rows(row.value) if row.value.is_collection else [row]
        owned = [comment for each in inner for comment in each.comments]
        of_the_key = [comment for comment in row.comments if comment not in owned]
        key = identifier(name.text or "")
        items += [ListItem(key, each.value, each.comments, of_the_key * (each is inner[0])) for each in inner]
    return items


def keyed_items(data: Any) -> list[tuple[str | None, Any]]:
    """The items in the data of a list, each after the key that it stands under."""
    if isinstance(data, dict):
        return [(key, item) for key, inner in data.items() for _, item in keyed_items(inner)]
    return [(None, item) for item in (data if isinstance(data, list) else [data])]


def commenting(layout: Layout, item: YamlPart, above: list[Comment], beside: list[Comment]) -> list[Splice]:
    """The splices that give an item its comments. One with no room beside the item goes above it."""
    start, end = layout.line_start(item.start), layout.line_end(item.end)
    line = layout.text[start:end]
    fits = beside[:1] * (not item.is_block_scalar and "#" not in layout.text[item.end : end])
    margin = line[: len(line) - len(line.lstrip())]
    lines = "".join(f"{margin}{each.text.lstrip()}\n" for each in [*above, *beside[len(fits) :]])
    return [Splice(start, start, lines), *(Splice(end, end, f"  {each.text.lstrip()}") for each in fits)]


def origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, the index of the old item that it is, or is an edit of. None if it was added."""
    before, after = list(map(one_line, old)), list(map(one_line, new))
    found: list[int | None] = [None] * len(new)

    def pair(origin: int, index: int) -> None:
        if found[index] is None and origin not in found:
            found[index] = origin

    changes = SequenceMatcher(a=before, b=after, autojunk=False).get_opcodes()
    in_place = [
        (kind, pairing)
        for kind, old_start, old_end, start, end in changes
        if old_end - old_start == end - start
        for pairing in zip(range(old_start, old_end), range(start, end), strict=True)
    ]
    for kind, pairing in in_place:
        if kind == "equal":
            pair(*pairing)
    gone = [origin for origin in range(len(old)) if origin not in found]
    come = [index for index, origin in enumerate(found) if origin is None]
    likeness = {(a, b): SequenceMatcher(a=before[a], b=after[b]).ratio() for a, b in product(gone, come)}
    for pairing in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if likeness[pairing] >= _LEAST_LIKENESS:
            pair(*pairing)
    for _, pairing in in_place:
        pair(*pairing)
    return found
