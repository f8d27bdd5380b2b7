"""Comparing and merging versions of a file, line by line."""

from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple


class Hunk(NamedTuple):
    """The lines from `start` up to `end` of the old text give way to `lines`."""

    start: int
    end: int
    lines: tuple[str, ...]


@lru_cache(maxsize=64)
def hunks(old: str, new: str) -> tuple[Hunk, ...]:
    before, after = _lines(old), _lines(new)
    # The matcher is slow on long files with many equal lines, so it sees only the part that differs.
    first = _shared_length(before, after)
    last = _shared_length(before[first:][::-1], after[first:][::-1])
    before, after = before[first : len(before) - last], after[first : len(after) - last]
    return tuple(
        Hunk(first + start, first + end, tuple(after[new_start:new_end]))
        for kind, start, end, new_start, new_end in SequenceMatcher(a=before, b=after).get_opcodes()
        if kind != "equal"
    )


def merged(old: str, mine: str, theirs: str) -> str | None:
    """The text with the changes of both. None if two changes touch."""
    changes = sorted({*hunks(old, mine), *hunks(old, theirs)})
    if any(one.end >= other.start for one, other in pairwise(changes)):
        return None
    lines = _lines(old)
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return "".join(lines)


def old_line(old: str, new: str, line: int) -> int:
    """The number in the old text of a line of the new one. An added line gets that of its place."""
    index = line - 1
    for start, end, lines in hunks(old, new):
        if index < start:
            break
        if index < start + len(lines):
            return 1 + min(index, max(start, end - 1))
        index += end - start - len(lines)
    return index + 1


def changed_lines(old: str, new: str) -> list[str]:
    """Each after a minus or a plus."""
    before = _lines(old)
    return [
        f"{sign} {line.rstrip()}"
        for start, end, added in hunks(old, new)
        for sign, lines in (("-", before[start:end]), ("+", added))
        for line in lines
    ]


def _lines(text: str) -> list[str]:
    """As bytes, which end a line only where YAML does."""
    return [
        line.decode(errors="surrogatepass") for line in text.encode(errors="surrogatepass").splitlines(True)
    ]


def _shared_length(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
