"""A history that copies of a game share: the newest item, and the trail before it."""

from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Trail: TypeAlias = "tuple[Item, Trail[Item]] | None"


def unwind(trail: "Trail[Item]") -> list[Item]:
    """The items, oldest first."""
    items = []
    while trail:
        item, trail = trail
        items.append(item)
    return items[::-1]


def wind(items: list[Item]) -> "Trail[Item]":
    trail: Trail[Item] = None
    for item in items:
        trail = (item, trail)
    return trail
