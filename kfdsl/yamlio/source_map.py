"""From a character of a scalar to its line and column in the file."""

import re
from bisect import bisect_right
from functools import cached_property

from kfdsl.support.diagnostics import Span
from kfdsl.yamlio.encoding import LINE_END

_ODD_SPACE = re.compile("[\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_HARMLESS_TABS = re.compile(r"^[ \t]+(?=#|$)", re.MULTILINE)
_ESCAPE_OR_LETTER = re.compile(
    r"\\u[dD][89abAB]..\\u....|\\(?:x..|u.{4}|U.{8}|.)|.",
    re.DOTALL,
)
_SPACE_ESCAPE = re.compile(r"\\(?:[\stnrvfN_LP]|(?:x|u00|U000000)(?:20|09|0[aAdD]|[aA]0))")


class SourceText:
    """The text of one file, with plain spaces and line ends. No character changes its line or column."""

    def __init__(self, text: str, file: str, first_line: int = 1) -> None:
        self._typed = text.lstrip("\ufeff")
        text = _ODD_SPACE.sub(" ", LINE_END.sub("\n", self._typed))
        if "\t" in text:
            text = _HARMLESS_TABS.sub(lambda indent: " " * len(indent[0]), text)
        self.text = text
        self.file = file
        self._first_line = first_line
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", text))]

    def span(self, start: int, end: int) -> Span:
        starts, first = self._line_starts, self._first_line
        line = bisect_right(starts, start) - 1
        last = bisect_right(starts, end, line) - 1
        return Span(self.file, line + first, start - starts[line] + 1, last + first, end - starts[last] + 1)

    def as_typed(self, line: int) -> str:
        """The file from this line on, with its own spaces and line ends."""
        skipped = line - self._first_line
        return LINE_END.split(self._typed, skipped)[-1] if skipped else self._typed

    def line_around(self, index: int) -> tuple[int, int]:
        end = self.text.find("\n", index)
        return self.text.rfind("\n", 0, index) + 1, len(self.text) if end < 0 else end


class ScalarPlaces:
    """Finds the letters of a quoted, folded or many-line scalar in its file, the first time it is asked."""

    def __init__(self, source: SourceText, start: int, end: int, value: str, style: str) -> None:
        self._source, self._start, self._end, self._value, self._style = source, start, end, value, style

    def __call__(self, start: int, end: int) -> Span:
        places = self._places
        first = places[min(start, len(places) - 1)][0]
        return self._source.span(first, places[min(end, len(places)) - 1][1] if end > start else first)

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        # Quoting and folding change only spaces and escapes, so the other letters pair up in order.
        pattern = {'"': _ESCAPE_OR_LETTER, "'": re.compile("''|.")}.get(self._style, re.compile("."))
        letters = (
            letter.span()
            for letter in pattern.finditer(self._source.text, self._start, self._end)
            if not letter[0].isspace() and not _SPACE_ESCAPE.fullmatch(letter[0])
        )
        places = []
        reached = self._start
        for letter in self._value:
            if letter.isspace():  # a folded line end or an escape has no place of its own
                place = reached, reached + self._source.text.startswith(" ", reached, self._end)
            else:
                place = next(letters, (reached, reached))
            places.append(place)
            reached = place[1]
        return [*places, (reached, reached)]
