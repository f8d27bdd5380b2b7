"""Comparing and merging versions of a text, on difflib's matching of lines."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

# Between keys, values and comments, but never inside a sentence: half of each side's would be neither's.
_BETWEEN_VALUES = re.compile(r"(: +|, +|[][{}]| +#.*|\r?\n *)")
_VALUE = re.compile(r"(?<=[:#-]).*|^\w[^:]*$", re.DOTALL)  # all of a piece but its key, its dash or its #

Pieces = Sequence[str]  # lines, the parts of lines, or the items of a list


class Hunk(NamedTuple):
    """One change: the pieces from `start` up to `end` of the old version give way to `pieces`."""

    start: int
    end: int
    pieces: tuple[str, ...]


def hunks(old: Pieces, new: Pieces) -> list[Hunk]:
    # The matcher is slow on long files with many equal lines, so it sees only the part that differs.
    first = _shared_length(old, new)
    last = _shared_length(old[first:][::-1], new[first:][::-1])
    old, new = old[first : len(old) - last], new[first : len(new) - last]
    return [
        Hunk(first + start, first + end, tuple(new[new_start:new_end]))
        for kind, start, end, new_start, new_end in SequenceMatcher(a=old, b=new).get_opcodes()
        if kind != "equal"
    ]


def _fine_hunks(old: Pieces, new: Pieces) -> list[Hunk]:
    """Hunks in which a piece that was only edited stands alone, apart from what was added next to it."""
    fine = []
    for start, end, pieces in hunks(old, new):
        before, after = ([_VALUE.sub("", piece) for piece in each] for each in (old[start:end], pieces))
        for kind, first, last, new_first, new_last in SequenceMatcher(a=before, b=after).get_opcodes():
            edited = enumerate(pieces[new_first:new_last], start + first)
            whole = Hunk(start + first, start + last, pieces[new_first:new_last])
            fine += [Hunk(at, at + 1, (piece,)) for at, piece in edited] if kind == "equal" else [whole]
    return fine


@lru_cache(maxsize=16)
def _line_hunks(old: str, new: str) -> list[Hunk]:
    return hunks(_lines(old), _lines(new))


def merged_lines(old: str, mine: str, theirs: str, mine_wins: bool, loser_adds: bool = True) -> str:
    """The text with the changes of both sides. Where they change the same value or comment, one side wins.

    Without `loser_adds`, the new lines of the other side are left out, unless they are only comments.
    """
    sides = [_fine_hunks(_lines(old), _lines(side)) for side in (mine, theirs)]
    if not loser_adds:
        loser = 1 if mine_wins else 0
        sides[loser] = [each for each in sides[loser] if each.start < each.end or _is_comment(each)]
    return "".join(merged_pieces(_lines(old), sides, mine_wins, are_lines=True))


def merged_pieces(
    old: Pieces, sides: Sequence[list[Hunk]], mine_wins: bool, are_lines: bool = False
) -> list[str]:
    """The pieces with my hunks and theirs in them. Hunks that merely lie side by side do not clash."""
    result = list(old)
    for group in reversed(_overlapping({*sides[0], *sides[1]})):
        start, end = group[0].start, max(each.end for each in group)
        before, mine, theirs = versions = [list(old[start:end]) for _ in range(3)]
        for version, side in zip((mine, theirs), sides, strict=True):
            for hunk in (each for each in reversed(group) if each in side):
                version[hunk.start - start : hunk.end - start] = hunk.pieces
        if not group[1:]:
            result[start:end] = group[0].pieces
        elif are_lines:
            before, mine, theirs = (
                list(filter(None, _BETWEEN_VALUES.split("".join(each)))) for each in versions
            )
            result[start:end] = merged_pieces(
                before, [_fine_hunks(before, side) for side in (mine, theirs)], mine_wins
            )
        else:
            result[start:end] = mine if mine_wins else theirs
    return result


def _overlapping(all_hunks: set[Hunk]) -> list[list[Hunk]]:
    groups: list[list[Hunk]] = []
    for hunk in sorted(all_hunks, key=_rank):
        last = groups[-1] if groups else []
        if any(hunk.start < each.end for each in last):
            last.append(hunk)
        elif last and last[0].start == hunk.end and (both := _either(last[0], hunk)):
            last[0] = both
        else:
            groups.append([hunk])
    return groups


def _rank(hunk: Hunk) -> tuple[object, ...]:
    """A key that sorts hunks. At one place the more indented is first, as it belongs to the lines above."""
    text = "".join(hunk.pieces).lstrip("\r\n")
    return hunk.start, hunk.end, len(text.lstrip()) - len(text), hunk.pieces


def _either(*insertions: Hunk) -> Hunk | None:
    """The one of two insertions that has all of the other in it."""
    shorter, longer = sorted(insertions, key=lambda each: len(each.pieces))
    return None if any(each.start < each.end for each in hunks(shorter.pieces, longer.pieces)) else longer


def _is_comment(hunk: Hunk) -> bool:
    return all(line.lstrip().startswith("#") for line in hunk.pieces if line.strip())


def old_line(old: str, new: str, line: int) -> int:
    """The number in the old text of a line of the new one. An added line gets that of its place."""
    index = line - 1
    for start, end, lines in _line_hunks(old, new):
        if index < start:
            break
        if index < start + len(lines):
            return 1 + min(index, max(start, end - 1))
        index += end - start - len(lines)
    return index + 1


def changed_lines(old: str, new: str) -> list[str]:
    """The lines that differ, each after a minus or a plus."""
    before = _lines(old)
    return [
        f"{sign} {line.rstrip()}"
        for start, end, added in _line_hunks(old, new)
        for sign, lines in (("-", before[start:end]), ("+", added))
        for line in lines
    ]


def _lines(text: str) -> list[str]:
    """The lines with their ends. They are split as bytes, which end a line only where YAML does."""
    return [
        line.decode(errors="surrogatepass") for line in text.encode(errors="surrogatepass").splitlines(True)
    ]


def _shared_length(one: Pieces, other: Pieces) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
