"""A history that copies of a game share: the newest item, and the trail before it."""

from typing import Any, TypeAlias, TypeVar

Item = TypeVar("Item")
Trail: TypeAlias = tuple[Item, Any] | None  # the rest is a Trail, but mypyc cannot compile a recursive alias


def unwind(trail: Trail[Item]) -> list[Item]:
    """The items, oldest first."""
    items = []
    while trail:
        item, trail = trail
        items.append(item)
    return items[::-1]


def wind(items: list[Item]) -> Trail[Item]:
    trail: Trail[Item] = None
    for item in items:
        trail = (item, trail)
    return trail
