"""YAML text, or a Python value, to a tree of located nodes.

The tree is built from the parser's events. No tag can build an object that way, and the limits on nesting
and aliases hold before anything recurses.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from kfdsl.support.diagnostics import Diagnostic, Fix, PackError, Span, Written
from kfdsl.support.spelling import identifier, misspelt
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.events import Event, YamlSyntaxError, parse
from kfdsl.yamlio.nodes import Faulty, Items, Node, Null, Table, part
from kfdsl.yamlio.source_map import Page, ScalarPlaces
from kfdsl.yamlio.syntax_errors import (
    CRAMPED_COLON,
    UNPRINTABLE,
    layout_slips,
    missing_space,
    unprintable,
    unquoted_colour,
)

_PLAIN_TAGS = {f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "null", "map", "seq")}
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_IN_CURLY_QUOTES = re.compile("[\u201c\u201e\u2018]([^\u201c-\u201e\u2018]+)[\u201d\u201c\u2019]")
_LETTERS_PER_VALUE = 50


def read_file(path: Path, mistakes: Mistakes) -> Node:
    """Like `read_text`, for a file in any Unicode encoding."""
    try:
        text = file_text(path)
    except PackError as error:
        mistakes.extend(error.diagnostics)
        return Faulty(Span(str(path)))
    return read_text(text, str(path), mistakes)


def read_text(text: str, file: str, mistakes: Mistakes, first_line: int = 1) -> Node:
    """The tree of a YAML or JSON text. It is `Faulty` if the text cannot be read, and `Null` if empty."""
    page = Page(text, file, first_line)
    try:
        if len(text) > limits.FILE_BYTES:
            _refuse(f"this text is longer than the limit of {limits.FILE_BYTES:,} letters", page.span(0, 0))
        if stray := UNPRINTABLE.search(page.text):
            raise PackError([unprintable(page, stray.start())])
        return _Composer(page, mistakes).document()
    except YamlSyntaxError as error:
        mistakes.extend(layout_slips(page, error))
    except PackError as error:
        if error.diagnostics[-1].code == "too-many-mistakes":
            raise
        mistakes.extend(error.diagnostics)
    return Faulty(page.span(0, 0))


def read_value(value: object, source: str, mistakes: Mistakes) -> Node:
    """The tree of dicts, lists and scalars. Having no lines, each part is placed by its path in `source`."""
    room = limits.VALUES

    def node(value: object, path: tuple[str, ...]) -> Node:
        nonlocal room
        place = f"{source} at {'.'.join(path)}" if path else source
        span = Span(place)
        room -= 1 + (_weight(value) if isinstance(value, str) else 0)
        _keep_limits(len(path), room, Span(source))
        if isinstance(value, Mapping):
            table = Table(span)
            for key, entry in value.items():
                inner = (*path, str(key)[: limits.NAME_LETTERS])
                name = Written.typed(str(key), f"{source} at {'.'.join(inner)}")
                _put_once(table, name, node(entry, inner), mistakes)
            return table
        if isinstance(value, list | tuple):
            return Items(span, (node(item, (*path, str(at))) for at, item in enumerate(value, 1)))
        if value is None:
            return Null(span)
        if isinstance(value, int) and value.bit_length() > 1000:
            _refuse("this number is far too long", span)
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return Written.typed(UNPRINTABLE.sub("\ufffd", text).strip(), place)

    try:
        return node(value, ())
    except PackError as error:
        if error.diagnostics[-1].code == "too-many-mistakes":
            raise
        mistakes.extend(error.diagnostics)
        return Faulty(Span(source))


def duplicate(key: Written, earlier: Written) -> Diagnostic:
    return Diagnostic(
        "duplicate-key",
        f'"{key}" is written twice',
        key.span,
        "keep one of the two",
        related=((earlier.span, "it is first written here"),),
    )


def _put_once(table: Table, key: Written, value: Node, mistakes: Mistakes) -> None:
    earlier = table.written.get(identifier(key))
    if earlier is None:
        table.put(key, value)
    else:
        mistakes.append(duplicate(key, earlier))


def _refuse(message: str, span: Span, help: str = "") -> NoReturn:
    raise PackError([limits.too_large(message, span, help)])


def _weight(text: str) -> int:
    """How many further values a text counts as. Its commas may make it a list."""
    return len(text) // _LETTERS_PER_VALUE + text.count(",")


def _keep_limits(depth: int, room: int, span: Span) -> None:
    if depth > limits.NESTING:
        _refuse(f"this is nested deeper than the limit of {limits.NESTING} levels", span)
    if room < 0:
        _refuse(
            f"there are more values than the limit of {limits.VALUES:,}, counting each alias in full", span
        )


class _Composer:
    def __init__(self, page: Page, mistakes: Mistakes) -> None:
        self._page = page
        self._mistakes = mistakes
        self._events = parse(page.text)
        self._peeked: Event | None = None
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._room = limits.VALUES
        self._deepest = 0

    def document(self) -> Node:
        found: Node = Null(self._page.span(0, 0))
        for event in self._events:
            if event.is_empty:
                continue
            if not isinstance(found, Null):
                message = 'a line of "---" above this starts a second document'
                help = "delete that line, or put each part in a file of its own"
                raise PackError([Diagnostic("layout", message, self._span(event), help)])
            found = self._node(event, 0)
        return found

    def _peek(self) -> Event:
        self._peeked = self._peeked or next(self._events)
        return self._peeked

    def _next(self) -> Event:
        event, self._peeked = self._peek(), None
        return event

    def _span(self, event: Event) -> Span:
        return self._page.span(event.start, event.end)

    def _node(self, event: Event, depth: int) -> Node:
        span = self._span(event)
        if event.kind == "alias":
            return self._alias(str(event.anchor), span, depth)
        room, deepest = self._room, self._deepest
        self._room -= 1
        self._deepest = depth
        _keep_limits(depth, self._room, span)
        node: Node
        if event.kind == "scalar":
            self._room -= _weight(event.value)
            node = self._scalar(event, span)
        elif event.kind == "list":
            node = self._items(event, span, depth + 1)
        else:
            node = self._table(event, span, depth + 1)
        if event.tag is not None and event.tag not in _PLAIN_TAGS:
            message = 'a value cannot start with "!"'
            self._mistakes.append(Diagnostic("needs-quotes", message, span, "delete the tag, or use quotes"))
            node = Faulty(span)
        if event.anchor:
            self._anchors[event.anchor] = node, room - self._room, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return node

    def _alias(self, anchor: str, span: Span, depth: int) -> Node:
        if anchor not in self._anchors:
            message = f'nothing complete above this is marked "&{anchor}"'
            known = [f"*{name}" for name in self._anchors]
            help = "mark the value to repeat, or put this text in quotes"
            self._mistakes.append(misspelt("unknown-anchor", message, f"*{anchor}", span, known, help))
            return Faulty(span)
        node, size, height = self._anchors[anchor]
        self._room -= size
        self._deepest = max(self._deepest, depth + height)
        _keep_limits(depth + height, self._room, span)
        return node

    def _scalar(self, event: Event, span: Span) -> Node:
        page, value, style = self._page, event.value, event.style
        start, end = event.start, event.end
        if event.is_empty:
            help = "give it a value, or indent the lines that belong under it; null drops it"
            empty = Diagnostic("empty-value", "this value is empty", span, help)
            self._mistakes.append(unquoted_colour(page, start) or empty)
            return Faulty(span)
        if not style and value.lower() in ("null", "~") and not str(event.tag).endswith("str"):
            return Null(span)
        if page.text[start:end] == value:
            written = Written(value, span)
        else:
            start = event.value_start
            if style in ("'", '"'):
                start, end = start + 1, end - 1
            elif style:
                start = min(page.line_around(start)[1], end)
            value = value.strip()
            places = ScalarPlaces(page, start, end, value, style)
            written = Written(value, places(0, len(value)), places)
        if value.isascii():
            return written
        curly = None if style else _IN_CURLY_QUOTES.fullmatch(written)
        return _visible(part(written, *curly.span(1)) if curly else written)

    def _items(self, start: Event, span: Span, depth: int) -> Items:
        items = Items(span)
        while (event := self._next()).kind != "end":
            item = self._node(event, depth)
            if start.is_flow and isinstance(item, Written) and _opens_bracket(event):
                item = self._split_sentence(event)
            items.append(item)
        if start.is_flow:
            items.span = self._page.span(start.start, event.end)
        return items

    def _table(self, start: Event, span: Span, depth: int) -> Node:
        table = Table(span)
        shared: list[Node] = []
        while (event := self._next()).kind != "end":
            key = self._key(event, depth)
            event = self._next()
            if key and event.is_empty and (cramped := CRAMPED_COLON.match(key)):
                self._mistakes.append(missing_space(key.locate(*cramped.span(1))))
                _put_once(table, part(key, 0, cramped.start(1)), Faulty(key.span), self._mistakes)
                continue
            value = self._node(event, depth)
            if start.is_flow and isinstance(value, Written):
                value = self._split_sentence(event) if _opens_bracket(event) else value
            if key == "<<":
                shared += value if isinstance(value, Items) else [value]
            elif key is not None:
                _put_once(table, key, value, self._mistakes)
            while start.is_flow and self._is_leftover(self._peek()):
                self._leftover(table, key)
        if start.is_flow:
            table.span = self._page.span(start.start, event.end)
        return self._with_shared(table, shared) if shared else table

    def _key(self, event: Event, depth: int) -> Written | None:
        key = self._node(event, depth)
        if isinstance(key, Null):
            return Written("null", key.span)
        if isinstance(key, Items | Table):
            message = "a name belongs before the colon, not a list or a map"
            self._mistakes.append(Diagnostic("layout", message, key.span, "write one name, or use quotes"))
        return key if isinstance(key, Written) else None

    def _with_shared(self, table: Table, shared: list[Node]) -> Node:
        """Apply merge keys (<<): the map's own keys win, and then the earlier of the shared maps."""
        merged = Table(table.span)
        for other in shared:
            if not isinstance(other, Table):
                if not isinstance(other, Faulty):
                    message = '"<<" copies the keys of a map, and this is not one'
                    self._mistakes.append(Diagnostic("layout", message, other.span, "write <<: *name"))
                return Faulty(table.span)
            for key in [key for key in other if key not in merged]:
                merged.put(other.written[key], other[key])
        for key, value in table.items():
            merged.put(table.written[key], value)
        return merged

    def _split_sentence(self, first: Event) -> Node:
        """Skip the rest of a sentence such as min(1, 2) that its commas cut up, and report it."""
        text, start = self._page.text, first.start
        end, unclosed = first.end, first.value.count("(") - first.value.count(")")
        while unclosed > 0 and self._is_leftover(self._peek()):
            rest = self._skip_leftover()
            end, unclosed = rest.end, unclosed + rest.value.count("(") - rest.value.count(")")
        span = self._page.span(start, end)
        if end == first.end:
            return Written(first.value, span, ScalarPlaces(self._page, start, end, first.value, ""))
        fix = Fix(span, json.dumps(" ".join(text[start:end].split()), ensure_ascii=False), unclosed == 0)
        message = "inside [] or {}, a comma splits this sentence in pieces"
        help = "put the sentence in quotes, or on a line of its own"
        self._mistakes.append(Diagnostic("comma-splits", message, span, help, fix=fix))
        return Faulty(span)

    def _is_leftover(self, event: Event) -> bool:
        """Whether this is unquoted text with no colon after it."""
        if not event.is_plain or not event.value:
            return False
        return not CRAMPED_COLON.match(event.value) and not re.compile(r"\s*:").match(
            self._page.text, event.end
        )

    def _skip_leftover(self) -> Event:
        rest = self._next()
        self._room -= 1
        _keep_limits(0, self._room, self._span(rest))
        if self._peek().is_empty:
            self._next()
        return rest

    def _leftover(self, table: Table, key: Written | None) -> None:
        rest = self._skip_leftover()
        before = None if key is None else table.get(identifier(key))
        if isinstance(before, Faulty):
            return
        span = self._span(rest)
        message = f'inside {{}}, a comma ends the value, so "{rest.value}" is left without a name and a colon'
        help = 'write "name: value"; a value that has commas needs quotes, or [] if it is a list'
        self._mistakes.append(Diagnostic("comma-splits", message, span, help))
        if key is not None and isinstance(before, Written):
            table.put(key, Faulty(span))


def _opens_bracket(event: Event) -> bool:
    return event.is_plain and event.value.count("(") > event.value.count(")")


def _visible(written: Written) -> Written:
    """The text without the invisible characters that pasting brings along."""
    if not _INVISIBLE.search(written):
        return written
    kept = [at for at, letter in enumerate(written) if not _INVISIBLE.match(letter)] + [len(written)]

    def locate(start: int, end: int) -> Span:
        first = kept[min(start, len(kept) - 1)]
        return written.locate(first, kept[min(end, len(kept)) - 1] + 1 if end > start else first)

    return Written(_INVISIBLE.sub("", written), written.span, locate)
