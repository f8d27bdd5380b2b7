"""Which comments belong to which entry of a map, or item of a list.

A row is an entry or an item with its comments: those right above it, those on its lines, and those indented
under it. A comment with a blank line below it belongs to no row, and neither does one above a top-level key.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kfdsl.yamlio.editing.outline import YamlPart, outline
from kfdsl.yamlio.encoding import LINE_END
from kfdsl.yamlio.source_map import SourceText

_UP_TO_A_DASH = re.compile(r"(?:\s|#.*)*")
_COMMENT = re.compile(r" *#.*")
_FIRST_INDENT = re.compile(r"^( *)[^\s#-].*:(?: *#.*)?\n(?: *(?:#.*)?\n)*\1( +)[^\s#]", re.MULTILINE)


class Comment(NamedTuple):
    """A comment, whose `start` and `text` include the spaces before the #."""

    start: int
    end: int
    text: str
    has_own_line: bool


@dataclass(frozen=True)
class YamlRow:
    """An entry or an item, whose key, dash or bare value starts at `head`. In a block it has whole lines."""

    value: YamlPart
    head: int
    start: int
    end: int
    comments: list[Comment]


class Layout:
    """A YAML text with its outline and its comments. Positions count each line end as one letter."""

    def __init__(self, text: str) -> None:
        self.source = SourceText(text, "")
        self.text = self.source.text
        # SourceText makes odd spaces plain. Text that is moved must keep them.
        self.verbatim = LINE_END.sub("\n", text.lstrip("\ufeff"))
        self.root = outline(self.text)
        indent = _FIRST_INDENT.search(self.text)
        self.step = len(indent[2]) if indent else 2

    def line_start(self, index: int) -> int:
        return self.source.line_around(index)[0]

    def line_end(self, index: int) -> int:
        return self.source.line_around(index)[1]

    def column(self, index: int) -> int:
        return index - self.line_start(index)

    def starts_a_line(self, index: int) -> bool:
        return not self.text[self.line_start(index) : index].strip()

    def skip(self, pattern: re.Pattern[str], index: int) -> int:
        found = pattern.match(self.text, index)
        return found.end() if found else index

    def comments(self, part: YamlPart, start: int, end: int) -> list[Comment]:
        """The comments from `start` to `end`, where there is no other value than `part`."""
        edges = [start]
        for scalar in part.walk():
            if not scalar.is_collection:
                edges += [self.line_end(scalar.body) if scalar.is_block_scalar else scalar.body, scalar.end]
        edges.append(end)
        gaps = zip(edges[::2], edges[1::2], strict=True)
        return [comment for gap in gaps for comment in self._comments_in(*gap)]

    def _comments_in(self, start: int, end: int) -> list[Comment]:
        spans = (found.span() for found in _COMMENT.finditer(self.text, start, end))
        return [
            Comment(first, last, self.verbatim[first:last], not self.column(first)) for first, last in spans
        ]

    def rows(self, collection: YamlPart) -> list[YamlRow]:
        return self._block_rows(collection) if collection.is_block else self._bracketed_rows(collection)

    def row_of(self, collection: YamlPart, value: YamlPart) -> YamlRow:
        return next(row for row in self.rows(collection) if row.value is value)

    def _block_rows(self, collection: YamlPart) -> list[YamlRow]:
        rows: list[YamlRow] = []
        for index, value in enumerate(collection.children):
            if collection.entries:
                key = collection.entries[index][0]
                head, after_head = key.start, key.end
            else:
                head = after_head = self.skip(_UP_TO_A_DASH, rows[-1].end if rows else collection.body)
            margin = " " * self.column(head)
            start = self.line_start(head) if self.starts_a_line(head) else head
            ceiling = rows[-1].end if rows else 0
            while collection is not self.root and start > ceiling and not self.column(start):
                above = self.line_start(start - 1)
                if above < ceiling or not self.text.startswith(f"{margin}#", above):
                    break
                start = above
            end = self.skip(re.compile(rf".*(?:(?:\n *)*\n{margin} +#.*)*"), value.end)
            comments = self._comments_in(start, head) + self.comments(value, after_head, end)
            rows.append(YamlRow(value, head, start, end, comments))
        return rows

    def _bracketed_rows(self, collection: YamlPart) -> list[YamlRow]:
        values = collection.children
        heads = [key.start for key, _ in collection.entries or ()] or [value.start for value in values]
        comments = self.comments(collection, collection.body, collection.end)
        ends = [self.line_end(value.end) for value in values]
        if comments and values and ends[-1] >= collection.end:
            # Where items have comments of their own, one after the closing bracket is the last item's.
            comments += self._comments_in(collection.end, self.skip(_COMMENT, collection.end))
        # A comment at the end of a line belongs to the last row that has started.
        ends = [
            min(end, following) for end, following in zip(ends, [*heads[1:], len(self.text)], strict=False)
        ]
        first = min([self.line_end(collection.body), *heads])
        return [
            YamlRow(value, head, head, value.end, [each for each in comments if start <= each.start < end])
            for value, head, (start, end) in zip(values, heads, pairwise([first, *ends]), strict=True)
        ]
