"""Values as YAML that a person might have typed: quotes only where they are needed."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Value: TypeAlias = "str | int | bool | Sequence[Value] | Mapping[str, Value] | None"

_PLAIN = re.compile(r"(?:[\w(/]|-[\w(]|\.+/|<<$)[^:#]*")
_ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}


class InBrackets(dict[str, Value]):
    """A small map that is written on one line, as in `wood: {family: resource, count: 24}`."""


def one_line(value: Value, in_brackets: bool = False) -> str:
    if isinstance(value, str):
        return value if _is_plain(value, in_brackets) else f'"{"".join(map(_escaped, value))}"'
    if isinstance(value, Mapping):
        entries = (f"{one_line(key, True)}: {one_line(inner, True)}" for key, inner in value.items())
        return f"{{{', '.join(entries)}}}"
    if isinstance(value, Sequence):
        return f"[{', '.join(one_line(item, True) for item in value)}]"
    return "null" if value is None else str(value).lower()


def takes_lines(value: Value) -> bool:
    """Whether a value goes on lines of its own, as maps and lists of sentences do, and not in brackets."""
    if isinstance(value, Mapping):
        return bool(value) and not isinstance(value, InBrackets)
    if isinstance(value, str) or not isinstance(value, Sequence):
        return False
    return any(isinstance(item, Mapping) or (isinstance(item, str) and " " in item) for item in value)


def lines_of(value: Value, column: int = 0, step: int = 2) -> str:
    """A value that `takes_lines`, each line after a line end."""
    margin = "\n" + " " * column
    if isinstance(value, Mapping):
        return "".join(
            f"{margin}{one_line(key)}:{after_colon(inner, column + step, step)}"
            for key, inner in value.items()
        )
    assert isinstance(value, Sequence)
    if all(isinstance(item, Mapping) and item for item in value) and any(map(_has_a_list_of_maps, value)):
        return "".join(f"{margin}- {lines_of(item, column + 2, step).lstrip()}" for item in value)
    return "".join(f"{margin}- {one_line(item)}" for item in value)


def _has_a_list_of_maps(value: Value) -> bool:
    """Whether it is like a player with a village, which would be hard to read on one line."""
    lists = (
        [inner for inner in value.values() if isinstance(inner, list)] if isinstance(value, Mapping) else []
    )
    return any(isinstance(item, Mapping) for inner in lists for item in inner)


def after_colon(value: Value, column: int, step: int, comment: str = "") -> str:
    """What follows a key's colon. `comment` ends the key's line, and further lines start at `column`."""
    if takes_lines(value):
        return comment + lines_of(value, column, step)
    if isinstance(value, str) and "\n" in value and fits_a_block(value):
        return f" |{comment}{block_lines(value, column)}"
    return f" {one_line(value)}{comment}"


def fits_a_block(text: str) -> bool:
    """Whether the text can stand under `|` just as it is."""
    return bool(text) and text == text.strip() and text.replace("\n", "").isprintable()


def block_lines(text: str, column: int) -> str:
    """The lines of a text under `|` or `>`, each after a line end."""
    return "".join(f"\n{' ' * column}{line}" if line else "\n" for line in text.split("\n"))


def _is_plain(text: str, in_brackets: bool) -> bool:
    if in_brackets and (re.search(r"[,?\[\]{}]", text) or text.count("(") != text.count(")")):
        return False
    return bool(_PLAIN.fullmatch(text)) and text.isprintable() and text[-1] != " " and text.lower() != "null"


def _escaped(letter: str) -> str:
    return _ESCAPES.get(letter) or (letter if letter.isprintable() else f"\\U{ord(letter):08x}")
