"""The keys of a pack that hold a list which another pack may add to."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_origin

from kfdsl.support.spelling import identifier
from kfdsl.yamlio.fields import Listed, as_items, wrong_shape
from kfdsl.yamlio.forms import YamlForm
from kfdsl.yamlio.nodes import MapNode, Node

ADD, REMOVE, REPLACE = "add", "remove", "replace"
POSITIONS = ("before", "after", REPLACE)


class Addable(Listed):
    """Marks a list in a form as one that a child pack can add to.

    A list of words has a `separator`, which divides several that are written as one text. It has no order.
    """

    def __init__(self, separator: str = "", holds_steps: bool = False) -> None:
        self.separator, self.holds_steps = separator, holds_steps

    def items(self, node: Node) -> list[Node]:
        if isinstance(node, MapNode):  # merging has turned each map of additions into a list
            help = f'if the colon is part of the text, use quotes; to add to the list, write "{ADD}:"'
            raise wrong_shape(node, "one piece of text", help)
        return as_items(node, self.separator)

    def shapes(self, item: dict[str, Any]) -> list[dict[str, Any]]:
        written = super().shapes(item)
        additions = {
            "type": "object",
            "properties": {word: {"description": MEANINGS[word], "anyOf": written} for word in (ADD, REMOVE)},
            "additionalProperties": False,
            "minProperties": 1,
        }
        if not self.separator:
            additions["patternProperties"] = {
                f"^{word}[ _]": {"description": MEANINGS[word], "anyOf": written} for word in POSITIONS
            }
        return [*written, additions]


MEANINGS = {
    ADD: "What to add at the end of the list that the parents give.",
    REMOVE: "What to take out of the list that the parents give.",
    "before": "What to put just before the step or line that this key names.",
    "after": "What to put just after the step or line that this key names.",
    REPLACE: "What to put in place of the step or line that this key names.",
}


def position_of(key: str) -> str | None:
    """The word, such as "add" or "before", that a key of a map of additions starts with."""
    word, _, step = identifier(key).partition("_")
    return word if (word in POSITIONS if step else word in (ADD, REMOVE)) else None


class ListKeys:
    """Finds the marks of a form, and of the forms inside it, by the keys that lead to them."""

    def __init__(self, form: type[YamlForm]) -> None:
        self._marks = list(_marks(form, ()))
        self._depths = {(path[0], len(path)) for path, _ in self._marks}

    def at(self, keys: Sequence[str]) -> Addable | None:
        if keys and (keys[0], len(keys)) in self._depths:
            for path, mark in self._marks:
                if len(path) == len(keys) and all(a in (None, b) for a, b in zip(path, keys, strict=True)):
                    return mark
        return None


def _marks(annotation: Any, path: tuple[str | None, ...]) -> Iterator[tuple[tuple[str | None, ...], Addable]]:
    """Each `Addable` mark in a type, after its path. In a path, None stands for any name."""
    if isinstance(annotation, Addable):
        yield path, annotation
    elif get_origin(annotation) is dict:
        yield from _marks(get_args(annotation)[1], (*path, None))
    elif get_args(annotation):
        for inner in get_args(annotation):
            yield from _marks(inner, path)
    elif isinstance(annotation, type) and issubclass(annotation, YamlForm):
        for name, key in annotation.declared_keys().items():
            yield from _marks(key.annotation, (*path, name))
