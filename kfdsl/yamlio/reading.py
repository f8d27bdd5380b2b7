"""A file, a YAML text or a Python value, to a tree of located nodes."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from kfdsl.support import disk_cache
from kfdsl.support.diagnostics import LocatedText, PackError, Span
from kfdsl.support.shipped import is_shipped
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.composer import Composer
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.events import PARSER_VERSION, YamlSyntaxError
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null, deep_copy, put_once
from kfdsl.yamlio.source_map import SourceText
from kfdsl.yamlio.syntax_errors import (
    UNPRINTABLE,
    explain_syntax_error,
    unprintable,
)

_SHORT = 50_000  # letters


def read_file(path: Path, mistakes: Mistakes) -> Node:
    """The tree of a YAML or JSON file in any Unicode encoding. It is `Faulty` if it cannot be read."""
    with mistakes.catching():
        return read_text_cached(file_text(path), str(path), mistakes)
    return Faulty(Span(str(path)))


def read_text(text: str, file: str, mistakes: Mistakes, first_line: int = 1) -> Node:
    """The tree of a YAML or JSON text. It is `Faulty` if the text cannot be read, and `Null` if empty."""
    source = SourceText(text, file, first_line)
    with mistakes.catching():
        if len(text) > limits.FILE_BYTES:
            limits.refuse(
                f"this text is longer than the limit of {limits.FILE_BYTES:,} letters", source.span(0, 0)
            )
        if stray := UNPRINTABLE.search(source.text):
            raise PackError([unprintable(source, stray.start())])
        try:
            return Composer(source, mistakes).document()
        except YamlSyntaxError as error:
            mistakes.extend(explain_syntax_error(source, error))
    return Faulty(source.span(0, 0))


def read_text_cached(text: str, file: str, mistakes: Mistakes) -> Node:
    """The tree of a text that is read again and again, as a pack's parents are at every edit."""
    node = (_sound_tree if len(text) <= _SHORT else _long_tree)(text, file)
    return read_text(text, file, mistakes) if node is None else deep_copy(node)


def _tree_if_sound(text: str, file: str) -> Node | None:
    """The text's tree, or None if it has a mistake, as how that is reported depends on those before it."""
    key = "tree", PARSER_VERSION, file, text
    node: Node | None = disk_cache.recall(*key) if is_shipped(file) else None
    if node is not None:
        return node
    mistakes = Mistakes()
    with suppress(PackError):
        node = read_text(text, file, mistakes)
    if node is None or mistakes:
        return None
    if is_shipped(file):
        disk_cache.keep(node, *key)
    return node


# A few long trees are kept too, as the editor and the check both read each new text of a pack.
_sound_tree, _long_tree = lru_cache(maxsize=64)(_tree_if_sound), lru_cache(maxsize=4)(_tree_if_sound)


def read_value(value: object, source: str, mistakes: Mistakes) -> Node:
    """The tree of dicts, lists and scalars. Having no lines, each part is placed by its path in `source`."""
    room = limits.VALUES

    def node(value: object, path: tuple[str, ...]) -> Node:
        nonlocal room
        place = f"{source} at {'.'.join(path)}" if path else source
        span = Span(place)
        room -= 1 + (limits.extra_values(value) if isinstance(value, str) else 0)
        limits.check_size(len(path), room, Span(source))
        if isinstance(value, Mapping):
            mapping = MapNode(span)
            for key, entry in value.items():
                inner = (*path, str(key)[: limits.NAME_LETTERS])
                name = LocatedText.typed(str(key), f"{source} at {'.'.join(inner)}")
                put_once(mapping, name, node(entry, inner), mistakes)
            return mapping
        if isinstance(value, list | tuple):
            return ListNode(span, (node(item, (*path, str(at))) for at, item in enumerate(value, 1)))
        if value is None:
            return Null(span)
        if isinstance(value, int) and value.bit_length() > 1000:
            limits.refuse("this number is far too long", span)
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return LocatedText.typed(UNPRINTABLE.sub("\ufffd", text).strip(), place)

    with mistakes.catching():
        return node(value, ())
    return Faulty(Span(source))
