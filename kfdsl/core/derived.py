"""Attributes of a frozen dataclass that follow from its fields."""

from collections.abc import Callable
from dataclasses import fields
from typing import TYPE_CHECKING, Any, Generic, TypeVar

Value = TypeVar("Value")


class derived(Generic[Value]):
    """Like `cached_property`, but worked out when the object is made, in order of declaration.

    One `cached_property` makes every attribute of its object three times as slow to read in Python 3.11.
    """

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out

    def __set_name__(self, owner: Any, name: str) -> None:
        earlier = getattr(owner, "__post_init__", None)

        def derive(instance: object) -> None:
            if earlier:
                earlier(instance)
            object.__setattr__(instance, name, self._work_out(instance))

        owner.__post_init__, owner.__reduce__ = derive, _from_fields
        delattr(owner, name)

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type) -> Value: ...


def _from_fields(instance: Any) -> tuple[type, tuple[object, ...]]:
    """A pickle leaves out what is derived, and so passes between a pure and a compiled build."""
    return type(instance), tuple(getattr(instance, each.name) for each in fields(instance))
