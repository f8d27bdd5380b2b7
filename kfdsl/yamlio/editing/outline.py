"""How a YAML text is laid out: where each value starts and ends, its style, and what its aliases repeat."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kfdsl.support.spelling import identifier
from kfdsl.yamlio.events import YamlEvent, parse

MERGE = "<<"


@dataclass(eq=False)
class YamlPart:
    """A value as it is written.

    `start` includes its anchor, and `body` is after that. `end` includes no comment or blank line after it.
    """

    start: int
    end: int
    body: int
    text: str | None = None
    items: list[YamlPart] | None = None
    entries: list[tuple[YamlPart, YamlPart]] | None = None
    is_block: bool = False  # a list or a map without brackets
    is_block_scalar: bool = False  # text under | or >
    repeats: YamlPart | None = None  # for an alias, the value with its anchor
    aliases: list[YamlPart] = field(default_factory=list)

    @property
    def children(self) -> list[YamlPart]:
        """The items of a list, or the values of a map."""
        return self.items or [value for _, value in self.entries or ()]

    @property
    def is_collection(self) -> bool:
        return self.items is not None or self.entries is not None

    def child(self, key: str | int) -> YamlPart | None:
        """The value that is written here under a key, or at an index."""
        if isinstance(key, int):
            return self.items[key] if self.items else None
        named = (
            value for name, value in self.entries or () if identifier(name.value or "null") == identifier(key)
        )
        return next(named, None)

    @property
    def value(self) -> Any:
        """The data that is written here, with aliases written out. A merge key stays a key."""
        if self.repeats:
            return self.repeats.value
        if self.entries is not None:
            return {str(key.value): value.value for key, value in self.entries}
        return self.text if self.items is None else [item.value for item in self.items]

    def walk(self) -> Iterator[YamlPart]:
        yield self
        for part in self.items or [part for entry in self.entries or () for part in entry]:
            yield from part.walk()


def outline(text: str) -> YamlPart | None:
    """The layout of the text of a `SourceText` that `read_text` accepts, or None if it holds nothing."""
    events = parse(text)
    anchors: dict[str, YamlPart] = {}

    def read(event: YamlEvent) -> YamlPart:
        part = YamlPart(event.start, event.end, event.value_start)
        if event.kind == "alias":
            part.repeats = anchors.get(event.anchor or "")
            if part.repeats:
                part.repeats.aliases.append(part)
            return part
        if event.kind == "scalar":
            part.text = None if event.is_plain and event.value.lower() in ("null", "~") else event.value
            part.end = part.start + len(text[part.start : part.end].rstrip())
            part.is_block_scalar = event.style in ("|", ">")
        else:
            inner = []
            while (following := next(events)).kind != "end":
                inner.append(read(following))
            part.is_block = not event.is_flow
            part.end = inner[-1].end if part.is_block else following.end
            if event.kind == "list":
                part.items = inner
            else:
                part.entries = list(zip(inner[::2], inner[1::2], strict=True))
        if event.anchor:
            anchors[event.anchor] = part
        return part

    return next((read(event) for event in events if not event.is_empty), None)
