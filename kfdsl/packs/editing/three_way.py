"""Joining two versions of a pack's file that both began as a third.

The lines are merged, which keeps comments and layout. The values are merged too, and have the last word,
since lines that do not clash can still put a field under the wrong tile, or write one key twice.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from kfdsl.packs.editing.key_order import usual_order
from kfdsl.packs.editing.line_merge import hunks, merged_lines, merged_pieces
from kfdsl.packs.merge.merging import Address
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.values import with_value, without
from kfdsl.yamlio.nodes import MapNode, Null, plain
from kfdsl.yamlio.reading import read_text_cached

_ABSENT: Any = object()


class MergedText(NamedTuple):
    """Two texts with the work of both sides, which differ only in the side that wins a conflict."""

    keeping_mine: str
    keeping_theirs: str

    @property
    def has_conflict(self) -> bool:
        return self.keeping_mine != self.keeping_theirs


@lru_cache(maxsize=8)
def merged(old: str, mine: str, theirs: str, file: str = "<text>") -> MergedText:
    """Both sides' changes to a text. With the name of its `file`, what was read already is not read again."""
    if old in (mine, theirs) or mine == theirs:
        text = theirs if mine == old else mine
        return MergedText(text, text)
    one, other = (_merged_text(old, mine, theirs, mine_wins, file) for mine_wins in (True, False))
    if one != other and _data(one, file) is not None and _data(one, file) == _data(other, file):
        # They differ only in layout and comments, so one that has every comment of the other will do.
        ones, others = (Counter(re.findall(r"(?<!\S)#.*", text)) for text in (one, other))
        if ones <= others or others <= ones:
            one = other = other if ones <= others else one
    return MergedText(one, other)


def _merged_text(old: str, mine: str, theirs: str, mine_wins: bool, file: str) -> str:
    versions, winner = [_data(each, file) for each in (old, mine, theirs)], mine if mine_wins else theirs
    if None in versions:
        return merged_lines(old, mine, theirs, mine_wins)
    wanted = _merged_value(versions, mine_wins, ())
    attempts = [merged_lines(old, mine, theirs, mine_wins, loser_adds) for loser_adds in (True, False)]
    for text in (*attempts, winner):
        with suppress(PackError):
            return _saying(text, wanted, file)
    return winner


@lru_cache(maxsize=8)
def _data(text: str, file: str) -> dict[str, Any] | None:
    """What the text says, or None if it has a mistake in its YAML."""
    mistakes = Mistakes()
    with suppress(PackError):
        node = read_text_cached(text, file, mistakes)
        if isinstance(node, MapNode | Null) and not mistakes.errors:
            return plain(node) or {}
    return None


def _saying(text: str, wanted: dict[str, Any], file: str) -> str:
    """The text, changed where it says something else. Raises PackError."""
    said = _data(text, file)
    for key in wanted | (said or {}):
        if key not in wanted:
            text = without(text, (key,), file)
        elif said is None or wanted[key] != said.get(key, _ABSENT):
            text = with_value(text, (key,), wanted[key], file, order=usual_order)
    return text


def _merged_value(versions: list[Any], mine_wins: bool, path: Address) -> Any:
    """The value with both sides' changes. `versions` are the old value, mine and theirs."""
    old, mine, theirs = versions
    if old in (mine, theirs) or mine == theirs:
        return theirs if mine == old else mine
    written = [each for each in versions if each is not _ABSENT]
    # A section that is not there says the same as an empty one. A tile that is not there is gone.
    can_be_absent = len(path) < 2 or path[0] == "change" or (old is _ABSENT and path[0] != "tiles")
    value: Any
    if None in written or (len(written) < len(versions) and not can_be_absent):
        return mine if mine_wins else theirs
    if all(isinstance(each, dict) for each in written):
        value = _merged_map([{} if each is _ABSENT else each for each in versions], mine_wins, path)
    elif list in map(type, written) and dict not in map(type, written):
        lists = [[] if each is _ABSENT else each if isinstance(each, list) else [each] for each in versions]
        items, *sides = ([json.dumps(item) for item in each] for each in lists)
        changes = [hunks(items, side) for side in sides]
        value = list(map(json.loads, merged_pieces(items, changes, mine_wins)))
    else:
        return mine if mine_wins else theirs
    return value if value or _ABSENT not in (mine, theirs) else _ABSENT


def _merged_map(maps: list[dict[str, Any]], mine_wins: bool, path: Address) -> dict[str, Any]:
    if path == ("tiles",):
        new_ids = renamed_tiles(maps[0], maps[1]) | renamed_tiles(maps[0], maps[2])
        maps = [
            {key if new_ids.get(key) in each else new_ids.get(key, key): each[key] for key in each}
            for each in maps
        ]
    values = {
        key: _merged_value([each.get(key, _ABSENT) for each in maps], mine_wins, (*path, key))
        for key in maps[2] | maps[1]
    }
    return {key: value for key, value in values.items() if value is not _ABSENT}


def renamed_tiles(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """The new id of each tile that gave way to one with most of its fields, in the same place."""
    ids, found = list(old), {}
    for start, end, new_ids in hunks(ids, list(new)):
        for before, after in zip(ids[start:end], new_ids, strict=False):
            fields, others = old[before], new[after]
            are_maps = isinstance(fields, dict) and isinstance(others, dict)
            is_alike = are_maps and 2 * sum(others.get(key) == fields[key] for key in fields) > len(fields)
            if is_alike and before not in new and after not in old:
                found[before] = after
    return found
