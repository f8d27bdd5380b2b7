"""The changes to a YAML text that add, replace, remove and reorder rows. Comments stay with their rows."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from kfdsl.yamlio.editing.outline import YamlPart
from kfdsl.yamlio.editing.rows import Comment, Layout, YamlRow
from kfdsl.yamlio.writing import (
    Value,
    after_colon,
    block_lines,
    fits_a_block,
    lines_of,
    one_line,
    takes_lines,
)


class Splice(NamedTuple):
    """A new `text` for what lies between two positions of a `Layout`."""

    start: int
    end: int
    text: str


def add_entry(layout: Layout, mapping: YamlPart, key: str, value: Value, depth: int, index: int) -> Splice:
    """Add an entry at an index of the map. Near the top of a file, a blank line sets blocks apart."""
    rows = layout.rows(mapping)
    if not mapping.is_block:
        entry = one_line({key: value})[1:-1]
        if _has_a_row_per_line(layout, mapping):
            return _rewrite_brackets(layout, mapping, [*rows[:index], entry, *rows[index:]])
        if index < len(rows):
            return Splice(rows[index].start, rows[index].start, f"{entry}, ")
        end = rows[-1].end if rows else mapping.end - 1
        return Splice(end, end, f", {entry}" if rows else entry)
    lines = lines_of({key: value}, layout.column(rows[0].head), layout.step)
    if not index and depth and not layout.column(rows[0].start):
        return Splice(rows[0].start - 1, rows[0].start - 1, lines)
    above = rows[index - 1]
    if depth:
        is_a_block_map = isinstance(value, Mapping) and takes_lines(value)
        follows_a_map = above.value.is_block and above.value.entries is not None
        is_spaced = is_a_block_map and (_has_a_blank_above(layout, above) or (depth == 1 and follows_a_map))
    else:
        is_spaced = takes_lines(value) or above.value.is_block
    needs_a_blank_below = (
        is_spaced and above is not rows[-1] and not layout.text.startswith("\n\n", above.end)
    )
    return Splice(above.end, above.end, "\n" * is_spaced + lines + "\n" * needs_a_blank_below)


def remove_entry(layout: Layout, mapping: YamlPart, value: YamlPart) -> Splice:
    """Remove an entry with its comments. A block must keep at least one, unless it is the whole file."""
    text, rows, row = layout.text, layout.rows(mapping), layout.row_of(mapping, value)
    if not mapping.is_block:
        if _has_a_row_per_line(layout, mapping):
            return _rewrite_brackets(layout, mapping, [each for each in rows if each != row])
        if comma := re.compile(r"\s*,\s*").match(text, row.end):
            return Splice(row.start, comma.end(), "")
        return Splice(rows[-2].end if len(rows) > 1 else row.start, row.end, "")
    if not row.start or layout.column(row.start):  # it starts the file, or shares its line with a dash
        margin = "\n" * bool(row.start)
        return Splice(row.start - bool(row.start), min(row.end + 1, len(text)), margin)
    ends_a_group = row == rows[-1] or text.startswith("\n\n", row.end)
    return Splice(row.start - 1 - (ends_a_group and _has_a_blank_above(layout, row)), row.end, "")


def rearrange_items(layout: Layout, items: YamlPart, order: Sequence[int | str]) -> Splice:
    """Give a list the items of `order`: one or more indexes of old ones, and the YAML of new ones."""
    rows = layout.rows(items)
    if not items.is_block:
        return _rewrite_brackets(layout, items, [rows[at] if isinstance(at, int) else at for at in order])
    margin = " " * layout.column(rows[0].head)
    # What stands between two rows stays above the next row that is kept.
    texts, between = {}, ""
    for index, row in enumerate(rows):
        gap = layout.verbatim[rows[index - 1].end + 1 : row.start] if index else ""
        between = between + gap if between.strip() else gap
        if index in order:
            texts[index] = between + " " * layout.column(row.start) + layout.verbatim[row.start : row.end]
            between = ""
    lines = [texts[at] if isinstance(at, int) else f"{margin}- {at}" for at in order]
    text = "\n".join([*lines, *filter(None, [between.rstrip()])]).lstrip("\n")
    if layout.column(rows[0].start):  # the list starts on the line of another list's dash
        return Splice(rows[0].start - 1, rows[-1].end, f"\n{text}")
    return Splice(rows[0].start, rows[-1].end, text)


def wrap_in_a_list(layout: Layout, mapping: YamlPart, value: YamlPart) -> Splice:
    """Make a scalar in a block the only item of a list. Its comments go with it."""
    row = layout.row_of(mapping, value)
    column = layout.column(row.head)
    if layout.starts_a_line(value.start):
        start, dash, shift = value.start, "- ", layout.column(value.start) - column
    else:
        start, dash, shift = (
            _after_head(layout, mapping, row),
            f"\n{' ' * (column + layout.step)}-",
            layout.step,
        )
    return Splice(
        start, row.end, dash + re.sub(r"\n(?=.)", "\n" + " " * shift, layout.verbatim[start : row.end])
    )


def replace_value(layout: Layout, holder: YamlPart, old: YamlPart, value: Value) -> Splice:
    """Replace a value. Only the comments of the rows inside it go, unless its one item becomes the value."""
    row = layout.row_of(holder, old)
    start, end = (_after_head(layout, holder, row), row.end) if holder.is_block else (old.start, old.end)
    column = layout.column(row.head) + layout.step
    inner = layout.rows(old)
    is_unwrapped = old.items is not None and len(inner) == 1 and isinstance(value, str | int)
    gone = [] if is_unwrapped else [comment for each in inner for comment in each.comments]
    kept = [comment for comment in layout.comments(old, start, end) if comment not in gone]
    if not holder.is_block:
        new = " " * (old.start == old.end) + one_line(value, in_brackets=True)
        if kept:
            new = f"{_among_comments(new, kept, inner[0].head if inner else end, column)}\n{' ' * column}"
        return Splice(start, end, new)
    if old.is_block_scalar and isinstance(value, str) and (splice := _refill_block(layout, old, value)):
        return splice

    line = one_line(value)
    beside = [each for each in kept if not each.has_own_line][:1]
    others = [each for each in kept if each not in beside]
    comment = "".join(each.text for each in beside)
    stays_on_a_line = holder.items is not None or (
        old.items is not None and not old.is_block and isinstance(value, list | tuple)
    )
    new = f" {line}{comment}" if stays_on_a_line else after_colon(value, column, layout.step, comment)
    is_a_collection = "\n" in new and not isinstance(value, str)
    if is_a_collection:
        return Splice(start, end, comment + _on_own_lines(others, column) + new.removeprefix(comment))
    if "\n" in new and not others:
        return Splice(start, end, new)
    is_written_in_one_piece = not (old.is_block or old.is_block_scalar or old.start == old.end)
    if is_written_in_one_piece and not gone and not layout.comments(old, old.start, old.end):
        return Splice(old.start, old.end, line)
    if is_unwrapped and others:
        return Splice(start, end, _among_comments(line, kept, inner[0].head, column))
    return Splice(start, end, f" {line}{comment}{_on_own_lines(others, column)}")


def _among_comments(line: str, comments: list[Comment], position: int, column: int) -> str:
    """A value on a line of its own, between the comments that stood before a position and those after it."""
    before = [each for each in comments if each.start < position]
    after = [each for each in comments if each.start >= position]
    return f"{_as_they_stood(before, column)}\n{' ' * column}{line}{_as_they_stood(after, column)}"


def _refill_block(layout: Layout, old: YamlPart, text: str) -> Splice | None:
    """New text under the `|` or `>` that is there, if it can stand under it."""
    header = old.body
    header_end = layout.line_end(header)
    content = layout.text[header_end : old.end]
    has_an_indent_number = re.compile(r".[+-]?\d").match(layout.text, header)
    if has_an_indent_number or not content or not fits_a_block(text):
        return None
    if layout.text[header] == ">":
        if "\n " in text:
            return None
        text = _folded_like(re.sub(r"\n+", "\n\\g<0>", text), content)
    column = layout.column(old.end - len(content.lstrip()))
    return Splice(header_end, layout.line_end(old.end), block_lines(text, column))


def _folded_like(text: str, old: str) -> str:
    """The text with a line break before each word that started a line of the old text."""
    old_words, words = re.split(r"(\s+)", old), re.split(r"(\s+)", text)
    matcher = SequenceMatcher(a=old_words[::2], b=words[::2], autojunk=False)
    for old_start, start, size in matcher.get_matching_blocks():
        for offset in range(size):
            old_space, space = 2 * (old_start + offset) - 1, 2 * (start + offset) - 1
            if old_space > 1 and space > 0 and "\n" in old_words[old_space] and words[space] == " ":
                words[space] = "\n"
    return "".join(words)


def _rewrite_brackets(layout: Layout, collection: YamlPart, wanted: Sequence[YamlRow | str]) -> Splice:
    """The collection with these rows: old ones, and the YAML of new ones."""
    rows, opening, closing = layout.rows(collection), collection.body, collection.end - 1
    sources = [each if isinstance(each, str) else layout.verbatim[each.start : each.end] for each in wanted]
    if not _has_a_row_per_line(layout, collection):
        return Splice(opening + 1, closing, ", ".join(sources))
    owned = [comment for row in rows for comment in row.comments]
    free = [each for each in layout.comments(collection, opening, closing) if each not in owned]
    leading = [each for each in free if not rows or each.start < rows[0].head]
    indent = layout.column(layout.skip(re.compile(" *"), layout.line_start(opening))) + layout.step
    column = next((layout.column(row.head) for row in rows if layout.starts_a_line(row.head)), indent)
    has_a_last_comma = bool(rows) and re.compile(" *,").match(layout.text, rows[-1].end)
    text = _as_they_stood(leading, column)
    for number, (row, source) in enumerate(zip(wanted, sources, strict=True), 1):
        above = [] if isinstance(row, str) else [each for each in row.comments if each.start < row.start]
        beside = [] if isinstance(row, str) else [each for each in row.comments if each.start >= row.end]
        comma = "," if has_a_last_comma or number < len(wanted) else ""
        text += (
            f"{_on_own_lines(above, column)}\n{' ' * column}{source}{comma}{_as_they_stood(beside, column)}"
        )
    text += _as_they_stood([each for each in free if each not in leading], column)
    margin = layout.column(closing) if layout.starts_a_line(closing) else column
    end = max([collection.end, *(comment.end for comment in owned)])
    return Splice(opening + 1, end, f"{text}\n{' ' * margin}{layout.text[closing]}")


def _has_a_row_per_line(layout: Layout, collection: YamlPart) -> bool:
    """Whether a collection in brackets is written so, or has comments and so must be."""
    rows = layout.rows(collection)
    has_comments = layout.comments(collection, collection.body, collection.end)
    return bool(has_comments or (rows and all(layout.starts_a_line(row.head) for row in rows)))


def _has_a_blank_above(layout: Layout, row: YamlRow) -> bool:
    return layout.text.endswith("\n\n", 0, row.start)


def _after_head(layout: Layout, holder: YamlPart, row: YamlRow) -> int:
    """The position after a row's colon or dash."""
    key = next((key for key, value in holder.entries or () if value is row.value), None)
    return layout.text.find(":", key.end) + 1 if key else row.head + 1


def _on_own_lines(comments: list[Comment], column: int) -> str:
    return "".join(f"\n{' ' * column}{comment.text.lstrip()}" for comment in comments)


def _as_they_stood(comments: list[Comment], column: int) -> str:
    """The comments as text. The first ends the current line, if it ended one before."""
    if comments and not comments[0].has_own_line:
        return comments[0].text + _on_own_lines(comments[1:], column)
    return _on_own_lines(comments, column)
