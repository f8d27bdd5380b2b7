"""A list written as what it adds to the parents' list, so that it follows when theirs changes."""

from collections.abc import Collection, Sequence
from typing import Any

from kfdsl.packs.list_keys import ADD, Addable
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.fields import InvalidValue, as_items
from kfdsl.yamlio.nodes import MapNode, Node, Null, plain


def items_added_to(merged: Node | None, own: MapNode | None, mark: Addable) -> list[Any] | None:
    """The items of a merged list, but for those that `own` adds. None if it is no list."""
    try:
        added = {item.span for node in (own or {}).values() for item in as_items(node, mark.separator)}
        items = [] if merged is None or isinstance(merged, Null) else as_items(merged, mark.separator)
    except InvalidValue:
        return None
    return [plain(item) for item in items if item.span not in added]


def additions(
    value: Any, base: Sequence[Any], mark: Addable, written_keys: Collection[str]
) -> dict[str, Any] | None:
    """The map of additions that makes the value of `base`. None if the value does more than add."""
    runs: list[list[Any]] = [[]]  # what comes before each item of the base, and after the last
    for item in value if isinstance(value, list) else [] if value is None else [value]:
        if len(runs) <= len(base) and item == base[len(runs) - 1]:
            runs.append([])
        else:
            runs[-1].append(item)
    if len(runs) <= len(base):
        return None
    added = {}
    for index, run in enumerate(runs):
        if run:
            keys = _keys_of_gap(index, base, mark)
            if not keys:
                return None
            key = next((key for key in keys if identifier(key) in written_keys), keys[0])
            added[key] = run if len(run) > 1 else run[0]
    return added


def _keys_of_gap(index: int, base: Sequence[Any], mark: Addable) -> list[str]:
    """The ways to say "before the item at this index". A step that is there twice cannot be named."""
    beside = [
        (word, base[at]) for word, at in (("after", index - 1), ("before", index)) if 0 <= at < len(base)
    ]
    named = [f"{word} {step}" for word, step in beside if mark.holds_steps and base.count(step) == 1]
    # "before build" reads better than a key with a whole sum in it.
    return [ADD] * (index == len(base)) + sorted(named, key=len)
