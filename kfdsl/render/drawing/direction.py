"""Which way text runs, and where its lines may break.

By Unicode's bidirectional algorithm each letter has a level. It runs from right to left if that is odd.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from kfdsl.support.replaceable import replaceable

T = TypeVar("T")

_LONGEST_WORD = 36
_OPENING = ("Ps", "Pi")


def is_right_to_left(text: str) -> bool:
    """Whether the first letter that has a direction runs from right to left."""
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((each != "L" for each in directions if each in ("L", "R", "AL")), False)


def levels(text: str, right_to_left: bool) -> list[int]:
    """The level of each letter of a printable text, which as a whole runs the given way."""
    if not right_to_left and not any(unicodedata.bidirectional(each) in ("R", "AL") for each in text):
        return [0] * len(text)
    return bidi_levels(text, right_to_left)


@replaceable
def bidi_levels(text: str, right_to_left: bool) -> list[int]:
    from bidi import get_display

    # `debug` is python-bidi's one public way to the levels. It lists one for each byte of UTF-8.
    report = get_display(text, base_dir="R" if right_to_left else "L", debug=True)
    of_bytes = re.findall(r"\d+", report.rpartition("levels: [")[2].partition("]")[0])
    starts_letter = (byte & 0xC0 != 0x80 for byte in text.encode())
    return [int(level) for level, starts in zip(of_bytes, starts_letter, strict=True) if starts]


def from_the_left(items: Iterable[T], level: Callable[[T], int]) -> list[T]:
    """The items, given in the order of reading, in the order in which they stand on the line."""
    row = list(items)
    for least in range(max(map(level, row), default=0), 0, -1):
        runs = groupby(row, lambda item: level(item) >= least)  # noqa: B023
        row = [item for is_turned, run in runs for item in list(run)[:: -1 if is_turned else 1]]
    return row


def word_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each word that a line does not break: in Chinese, of each letter."""
    for word in re.finditer(r"\S+", text):
        start = word.start()
        for index in range(start + 1, word.end()):
            if _may_break(text[index - 1], text[index], is_long=index - start >= _LONGEST_WORD):
                yield start, index
                start = index
        yield start, word.end()


def _may_break(before: str, after: str, is_long: bool) -> bool:
    category = unicodedata.category(after)
    if category[0] in "MC":
        return False
    is_wide = "W" in map(unicodedata.east_asian_width, (before, after))
    closes = category[0] == "P" and category not in _OPENING
    return is_long or (is_wide and not closes and unicodedata.category(before) not in _OPENING)
