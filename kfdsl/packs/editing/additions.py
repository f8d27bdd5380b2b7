"""A list written as what it changes in the parents' list, so that it follows when theirs changes."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from kfdsl.packs.list_keys import ADD, REMOVE, REPLACE, Addable
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.editing.items import origins


def additions(
    items: Sequence[str], base: Sequence[str], mark: Addable, written: dict[str, list[str]]
) -> dict[str, Any] | None:
    """The map of additions that makes `items` of `base`, or None if only the whole list can say it.

    `written` is the map that the pack has now. Its keys are used again where they fit.
    """
    old, new = ([identifier(item) for item in each] for each in (base, items))
    if not (written or mark.holds_steps or set(old) & set(new)):
        return None
    if mark.separator:
        said = {
            ADD: [item for item in items if identifier(item) not in old],
            REMOVE: [item for item in base if identifier(item) not in new],
        }
    elif (in_order := _in_order(items, base, written)) is None:
        return None
    else:
        said = in_order
    ranks = {key: rank for rank, key in enumerate(written)}
    keys = sorted(filter(said.get, said), key=lambda key: ranks.get(identifier(key), len(ranks)))
    return {key: said[key] if said[key][1:] else said[key][0] for key in keys}


def _in_order(
    items: Sequence[str], base: Sequence[str], written: dict[str, list[str]]
) -> dict[str, list[str]] | None:
    old, new = ([identifier(item) for item in each] for each in (base, items))
    own = {identifier(item) for key, run in written.items() if not key.startswith(REPLACE) for item in run}
    pairs = _lined_up(old, new, own)
    kept = {index for index, _ in pairs}
    gone = [index for index in range(len(old)) if index not in kept]
    if any(old.count(old[index]) > 1 for index in gone):
        return None

    def naming(word: str, index: int) -> list[str]:
        is_clear = index in kept and old.count(old[index]) == 1 and new.count(old[index]) <= 1
        return [f"{word} {base[index]}"] if is_clear else []

    said = {REMOVE: [base[index] for index in gone]}
    for (left, start), (right, end) in pairwise([(-1, -1), *pairs, (len(old), len(new))]):
        # "before build" reads better than a key with a whole sum in it.
        keys = [ADD] * (right == len(old)) + sorted(naming("after", left) + naming("before", right), key=len)
        runs = [(keys, items[start + 1 : end])]
        if right < len(old) and old[right] != new[end]:
            runs.append((naming(REPLACE, right), items[end : end + 1]))
        for keys, run in runs:
            if run and not keys:
                return None
            if run:
                said[next((key for key in keys if identifier(key) in written), keys[0])] = list(run)
    return said


def _lined_up(old: list[str], new: list[str], own: Collection[str]) -> list[tuple[int, int]]:
    """The indexes, before and after, of each inherited item that keeps its place, edited or not."""
    pairs: list[tuple[int, int]] = []
    for kind, first, last, start, end in SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes():
        if kind == "equal":
            pairs += zip(range(first, last), range(start, end), strict=True)
            continue
        gone = [index for index in range(first, last) if old[index] not in new]
        come = [index for index in range(start, end) if new[index] not in own and new[index] not in old]
        found = origins([old[index] for index in gone], [new[index] for index in come])
        for origin, index in zip(found, come, strict=True):
            if origin is not None and (not pairs or gone[origin] > pairs[-1][0]):
                pairs.append((gone[origin], index))
    return pairs
