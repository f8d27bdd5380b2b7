"""The `players` of a pack or a tile: `[2, 4]`, `2-4`, `2 to 4`, `2/4`, `2, 3 or 5` and `3+`."""

import re
from typing import Annotated, NamedTuple

from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.yamlio import limits
from kfdsl.yamlio.fields import InvalidValue, Reads, as_items, as_whole, wrong_shape
from kfdsl.yamlio.nodes import Node, part

_COUNT = r"\+?\d+(?:\.0+)?"
_RANGE = re.compile(
    r"(?:(?:or|and)\s+)?"
    rf"({_COUNT})(?:\s*(?:[-\u2010-\u2015\u2212]|to)\s*({_COUNT})|\s*(\+(?!\d)|or more))?(?:\s*players?)?"
    r"(?:[\s/]+|$)",
    re.IGNORECASE,
)
_HELP = f'write numbers from 1 to {limits.PLAYERS}, such as "[2, 4]", "2-4" or "3+"'


class PlayerCounts(NamedTuple):
    listed: frozenset[int]
    open_from: int | None = None  # the 3 of "3+"

    def up_to(self, most: int) -> tuple[int, ...]:
        """The counts in order, where "3+" goes as far as `most`."""
        return tuple(sorted(self.listed.union(range(self.open_from or most + 1, most + 1))))


def _read(node: Node) -> PlayerCounts:
    listed: set[int] = set()
    open_ends = []
    for item in as_items(node, ",;", limits.NUMBERS_IN_A_LIST):
        if not isinstance(item, LocatedText):
            raise wrong_shape(item, "a number of players", _HELP)
        for low, high, is_open in _ranges(item):
            listed.update(range(low, high + 1))
            open_ends += [low] * is_open
    if not listed:
        raise InvalidValue(Diagnostic("empty-value", "this list is empty", node.span, _HELP))
    return PlayerCounts(frozenset(listed), min(open_ends, default=None))


def _ranges(text: LocatedText) -> list[tuple[int, int, bool]]:
    """The lowest and highest count of each range in a text, and whether it is open at the top."""
    ranges: list[tuple[int, int, bool]] = []
    at = 0
    while at < len(text) or not ranges:
        found = _RANGE.match(text, at)
        if not found:
            raise wrong_shape(text, "a number of players", _HELP)
        ends = (part(text, *found.span(group)) for group in (1, 2 if found[2] else 1))
        low, high = (as_whole(end, 1, limits.PLAYERS, "a number of players") for end in ends)
        if low > high:
            message, span = "a range of players starts with the lower number", text.locate(*found.span())
            raise InvalidValue(Diagnostic("out-of-range", message, span, f'write "{high}-{low}"'))
        ranges.append((low, high, bool(found[3])))
        at = found.end()
    return ranges


_ONE = [{"type": "integer", "minimum": 1, "maximum": limits.PLAYERS}, {"type": "string"}]
Players = Annotated[
    PlayerCounts, Reads(_read, {"anyOf": [{"type": "array", "items": {"anyOf": _ONE}}, *_ONE]})
]
