"""The parser's events to a tree of located nodes.

No tag can build an object this way, and the limits on nesting and aliases hold before anything recurses.
"""

import json
import re
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText, PackError, Span
from kfdsl.support.spelling import identifier, misspelt
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.events import YamlEvent, parse
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null, part, put_once
from kfdsl.yamlio.source_map import ScalarPlaces, SourceText
from kfdsl.yamlio.syntax_errors import (
    BULLET,
    CRAMPED_COLON,
    missing_space,
    unquoted_colour,
    wrong_bullet,
)

IGNORED_PREFIX = "x-"
"""A key at the top of a file that starts like this may hold anything."""

_THOUSANDS = re.compile(r"(?<=\d)(?:,\d{3})+(?!\d)")
_PLAIN_TAGS = {f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "null", "map", "seq")}
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_IN_CURLY_QUOTES = re.compile("[\u201c\u201e\u2018]([^\u201c-\u201e\u2018]+)[\u201d\u201c\u2019]")
_MISTAKES_PER_ALIAS = 20


class _Anchored(NamedTuple):
    """A value marked with &, and what each alias of it adds to the file's size, depth and mistakes."""

    node: Node
    size: int
    height: int
    mistakes: list[Diagnostic]


class Composer:
    """Reads one text. Raises YamlSyntaxError, or PackError past a limit; other mistakes are collected."""

    def __init__(self, source: SourceText, mistakes: Mistakes) -> None:
        self._source = source
        self._reported = mistakes
        self._mistakes: list[Diagnostic] = mistakes  # a list that nobody sees, under an ignored key
        self._events = parse(source.text)
        self._peeked: YamlEvent | None = None
        self._anchors: dict[str, _Anchored] = {}
        self._room = limits.VALUES
        self._deepest = 0

    def document(self) -> Node:
        found: Node = Null(self._source.span(0, 0))
        for event in self._events:
            if event.is_empty:
                continue
            if not isinstance(found, Null):
                message = 'a line of "---" above this starts a second document'
                help = "delete that line, or put each part in a file of its own"
                raise PackError([Diagnostic("layout", message, self._span(event), help)])
            found = self._node(event, 0)
        return found

    def _peek(self) -> YamlEvent:
        self._peeked = self._peeked or next(self._events)
        return self._peeked

    def _next(self) -> YamlEvent:
        event, self._peeked = self._peek(), None
        return event

    def _span(self, event: YamlEvent) -> Span:
        return self._source.span(event.start, event.end)

    def _node(self, event: YamlEvent, depth: int) -> Node:
        span = self._span(event)
        if event.kind == "alias":
            return self._alias(str(event.anchor), span, depth)
        room, deepest, earlier = self._room, self._deepest, len(self._mistakes)
        self._room -= 1
        self._deepest = depth
        limits.check_size(depth, self._room, span)
        node: Node
        if event.kind == "scalar":
            self._room -= limits.extra_values(event.value)
            node = self._scalar(event, span)
        elif event.kind == "list":
            node = self._list(event, span, depth + 1)
        else:
            node = self._map(event, span, depth + 1)
        if event.tag is not None and event.tag not in _PLAIN_TAGS:
            message = 'a value cannot start with "!"'
            self._mistakes.append(Diagnostic("needs-quotes", message, span, "delete the tag, or use quotes"))
            node = Faulty(span)
        if event.anchor:
            mistakes = self._mistakes[earlier : earlier + _MISTAKES_PER_ALIAS]
            self._anchors[event.anchor] = _Anchored(node, room - self._room, self._deepest - depth, mistakes)
        self._deepest = max(deepest, self._deepest)
        return node

    def _alias(self, anchor: str, span: Span, depth: int) -> Node:
        if anchor not in self._anchors:
            if self._mistakes is not self._reported and len(self._mistakes) > limits.MISTAKES:
                limits.refuse(f"there are more mistakes here than the limit of {limits.MISTAKES}", span)
            message = f'nothing complete above this is marked "&{anchor}"'
            known = [f"*{name}" for name in self._anchors]
            help = "mark the value to repeat, or put this text in quotes"
            self._mistakes.append(misspelt("unknown-anchor", message, f"*{anchor}", span, known, help))
            return Faulty(span)
        node, size, height, mistakes = self._anchors[anchor]
        self._mistakes.extend(mistakes)
        self._room -= size
        self._deepest = max(self._deepest, depth + height)
        limits.check_size(depth + height, self._room, span)
        return node

    def _scalar(self, event: YamlEvent, span: Span) -> Node:
        source, value, style = self._source, event.value, event.style
        start, end = event.start, event.end
        if event.is_empty:
            help = "give it a value, or indent the lines that belong under it; null drops it"
            empty = Diagnostic("empty-value", "this value is empty", span, help)
            self._mistakes.append(unquoted_colour(source, start) or empty)
            return Faulty(span)
        if not style and value.lower() in ("null", "~") and not str(event.tag).endswith("str"):
            return Null(span)
        if source.text[start:end] == value:
            written = LocatedText(value, span)
        else:
            start = event.value_start
            if style in ("'", '"'):
                start, end = start + 1, end - 1
            elif style:
                start = min(source.line_around(start)[1], end)
            value = value.strip()
            places = ScalarPlaces(source, start, end, value, style)
            written = LocatedText(value, places(0, len(value)), places)
        if value.isascii():
            return written
        curly = None if style else _IN_CURLY_QUOTES.fullmatch(written)
        return _visible(part(written, *curly.span(1)) if curly else written)

    def _check_bullets(self, event: YamlEvent) -> None:
        """Warn of a list with dashes or dots for hyphens, which YAML reads as one text."""
        if not event.is_plain or event.value[:1].isascii() or not BULLET.match(event.value):
            return
        text = self._source.text
        if BULLET.match(text, line_start := text.rfind("\n", 0, event.start) + 1):
            bullets = islice(BULLET.finditer(text, line_start, event.end), limits.MISTAKES)
            errors = [wrong_bullet(self._source, bullet) for bullet in bullets]
            self._reported.add_likely_causes(errors, (each.span for each in errors))
            self._mistakes.extend(
                replace(each, severity="warning", fix=Fix(each.span, "-")) for each in errors
            )

    def _list(self, start: YamlEvent, span: Span, depth: int) -> ListNode:
        items = ListNode(span)
        while (event := self._next()).kind != "end":
            item = self._node(event, depth)
            if start.is_flow and isinstance(item, LocatedText) and _opens_bracket(event):
                item = self._split_sentence(event)
            if start.is_flow and event.is_plain and self._source.text.startswith(",0", event.end):
                self._warn_of_thousands(event)
            items.append(item)
        if start.is_flow:
            items.span = self._source.span(start.start, event.end)
        return items

    def _map(self, start: YamlEvent, span: Span, depth: int) -> Node:
        mapping = MapNode(span)
        shared: list[Node] = []
        while (event := self._next()).kind != "end":
            key = self._key(event, depth)
            event = self._next()
            if key and event.is_empty and (cramped := CRAMPED_COLON.match(key)):
                self._mistakes.append(missing_space(key.locate(*cramped.span(1))))
                put_once(mapping, part(key, 0, cramped.start(1)), Faulty(key.span), self._mistakes)
                continue
            is_ignored = depth == 1 and key is not None and identifier(key).startswith(IGNORED_PREFIX)
            value = self._ignored_node(event, depth) if is_ignored else self._node(event, depth)
            if not is_ignored and not _is_free_text(key):
                self._check_bullets(event)
            if start.is_flow and isinstance(value, LocatedText):
                value = self._split_sentence(event) if _opens_bracket(event) else value
            if key == "<<":
                shared += value if isinstance(value, ListNode) else [value]
            elif key is not None:
                put_once(mapping, key, value, self._mistakes)
            while start.is_flow and self._is_leftover(self._peek()):
                self._leftover(mapping, key)
        if start.is_flow:
            mapping.span = self._source.span(start.start, event.end)
        return self._with_shared(mapping, shared) if shared else mapping

    def _ignored_node(self, event: YamlEvent, depth: int) -> Node:
        """Read a value under an ignored key. Its mistakes count only if an alias brings it into use."""
        self._mistakes = []
        node = self._node(event, depth)
        self._mistakes = self._reported
        return node

    def _key(self, event: YamlEvent, depth: int) -> LocatedText | None:
        key = self._node(event, depth)
        self._check_bullets(event)
        if isinstance(key, Null):
            return LocatedText("null", key.span)
        if isinstance(key, ListNode | MapNode):
            message = "a name belongs before the colon, not a list or a map"
            self._mistakes.append(Diagnostic("layout", message, key.span, "write one name, or use quotes"))
        return key if isinstance(key, LocatedText) else None

    def _with_shared(self, mapping: MapNode, shared: list[Node]) -> Node:
        """Apply merge keys (<<): the map's own keys win, and then the earlier of the shared maps."""
        merged = MapNode(mapping.span)
        for other in shared:
            if not isinstance(other, MapNode):
                if not isinstance(other, Faulty):
                    message = '"<<" copies the keys of a map, and this is not one'
                    self._mistakes.append(Diagnostic("layout", message, other.span, "write <<: *name"))
                return Faulty(mapping.span)
            for key in [key for key in other if key not in merged]:
                merged.put(other.written[key], other[key])
        for key, value in mapping.items():
            merged.put(mapping.written[key], value)
        return merged

    def _split_sentence(self, first: YamlEvent) -> Node:
        """Skip the rest of a sentence such as min(1, 2) that its commas cut up, and report it."""
        text, start = self._source.text, first.start
        end, unclosed = first.end, first.value.count("(") - first.value.count(")")
        while unclosed > 0 and self._is_leftover(self._peek()):
            rest = self._skip_leftover()
            end, unclosed = rest.end, unclosed + rest.value.count("(") - rest.value.count(")")
        span = self._source.span(start, end)
        if end == first.end:
            return LocatedText(first.value, span, ScalarPlaces(self._source, start, end, first.value, ""))
        fix = Fix(span, json.dumps(" ".join(text[start:end].split()), ensure_ascii=False), unclosed == 0)
        message = "inside [] or {}, a comma splits this sentence in pieces"
        help = "put the sentence in quotes, or on a line of its own"
        self._mistakes.append(Diagnostic("comma-splits", message, span, help, fix=fix))
        return Faulty(span)

    def _split_number(self, comma: int) -> Diagnostic | None:
        """The error for a number such as 1,000 inside brackets, if the comma at this index is in one."""
        thousands = _THOUSANDS.match(self._source.text, comma)
        if not thousands:
            return None
        span = self._source.span(*thousands.span())
        message = "inside [] or {}, a comma splits this number in pieces"
        fix = Fix(span, thousands[0].replace(",", ""))
        return Diagnostic("comma-splits", message, span, "write it without a comma, as in 1000", fix=fix)

    def _warn_of_thousands(self, item: YamlEvent) -> None:
        """Warn of [1,000], which is a sound list of 1 and 0 that nobody means."""
        if split := self._split_number(item.end):
            self._mistakes.append(replace(split, severity="warning"))

    def _is_leftover(self, event: YamlEvent) -> bool:
        """Whether this is unquoted text with no colon after it."""
        if not event.is_plain or not event.value:
            return False
        return not CRAMPED_COLON.match(event.value) and not re.compile(r"\s*:").match(
            self._source.text, event.end
        )

    def _skip_leftover(self) -> YamlEvent:
        rest = self._next()
        self._room -= 1
        limits.check_size(0, self._room, self._span(rest))
        if self._peek().is_empty:
            self._next()
        return rest

    def _leftover(self, mapping: MapNode, key: LocatedText | None) -> None:
        rest = self._skip_leftover()
        before = None if key is None else mapping.get(identifier(key))
        if isinstance(before, Faulty):
            return
        span = self._span(rest)
        message = f'inside {{}}, a comma ends the value, so "{rest.value}" is left without a name and a colon'
        help = 'write "name: value"; a value that has commas needs quotes, or [] if it is a list'
        leftover = Diagnostic("comma-splits", message, span, help)
        self._mistakes.append(self._split_number(rest.start - 1) or leftover)
        if key is not None and isinstance(before, LocatedText):
            mapping.put(key, Faulty(span))


def _is_free_text(key: LocatedText | None) -> bool:
    return key is not None and key.lower() in ("note", "name")


def _opens_bracket(event: YamlEvent) -> bool:
    return event.is_plain and event.value.count("(") > event.value.count(")")


def _visible(written: LocatedText) -> LocatedText:
    """The text without the invisible characters that pasting brings along."""
    if not _INVISIBLE.search(written):
        return written
    kept = [at for at, letter in enumerate(written) if not _INVISIBLE.match(letter)] + [len(written)]

    def locate(start: int, end: int) -> Span:
        first = kept[min(start, len(kept) - 1)]
        return written.locate(first, kept[min(end, len(kept)) - 1] + 1 if end > start else first)

    return LocatedText(_INVISIBLE.sub("", written), written.span, locate)
