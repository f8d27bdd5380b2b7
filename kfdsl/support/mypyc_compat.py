"""What code needs to run both as pure Python and compiled by mypyc, as the modules that setup.py lists do.

Compiled dataclasses and named tuples are slow to make, so those modules' busy classes are plain ones.
A class that is copied with `blank` or pickled must be marked `serializable`, or inherit the mark.
"""

from dataclasses import fields
from itertools import compress
from typing import Any, Final, TypeVar

from mypy_extensions import mypyc_attr

Made = TypeVar("Made")


def build() -> str:
    return "pure Python" if __file__.endswith(".py") else "compiled"


_IS_COMPILED: Final = build() == "compiled"


@mypyc_attr(serializable=True)
class Value:
    """An object that never changes, and equals any other of its class with the same `key`."""

    __slots__ = ()

    def key(self) -> tuple[object, ...]:
        return ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Value) and other.key() == self.key()

    def __hash__(self) -> int:
        return hash(self.key())

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.key()}"


def blank(sort: type[Made]) -> Made:
    """An object whose attributes are still to be set. mypyc cannot compile this for a class that it knows."""
    return sort.__new__(sort)


def add_marked(into: list[Made], items: list[Made], marks: bytes) -> None:
    """Adds the items whose marks are not 0, in the way that is quickest in this build."""
    if not _IS_COMPILED:
        into += compress(items, marks)
        return
    for index in range(len(marks)):
        if marks[index]:
            into.append(items[index])


def from_fields(instance: Any) -> tuple[type, tuple[object, ...]]:
    """A dataclass's `__reduce__` that both builds read alike, so that a cluster can mix them."""
    return type(instance), tuple([getattr(instance, each.name) for each in fields(instance)])


def attributes_of(instance: object) -> dict[str, object]:
    """An object's attributes, whether its class is compiled, or is a plain subclass of one that is."""
    names = [*getattr(instance, "__mypyc_attrs__", ()), *getattr(instance, "__dict__", ())]
    for ancestor in type(instance).__mro__:
        names += vars(ancestor).get("__slots__", ())
    return {name: getattr(instance, name) for name in names if name != "__dict__"}
