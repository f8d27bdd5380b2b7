"""Attributes of a frozen dataclass that follow from its fields."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from kfdsl.support.mypyc_compat import from_fields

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

        def reduce(instance: object) -> object:  # a compiled function would not become a method
            return from_fields(instance)

        owner.__post_init__, owner.__reduce__ = derive, reduce
        delattr(owner, name)

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type) -> Value: ...
