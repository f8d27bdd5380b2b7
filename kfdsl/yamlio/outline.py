"""How a YAML text is laid out: where each value starts and ends, its style, and what its aliases repeat."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from _ruamel_yaml import CParser  # type: ignore[import-not-found]
from ruamel.yaml import events

from kfdsl.support.spelling import identifier

MERGE = "<<"


@dataclass(eq=False)
class Part:
    """A value as it is written. `start` includes its anchor, and `end` no comment or blank line after it."""

    start: int
    end: int
    text: str | None = None
    items: list[Part] | None = None
    entries: list[tuple[Part, Part]] | None = None
    is_block: bool = False
    repeats: Part | None = None
    aliases: list[Part] = field(default_factory=list)

    def position_of(self, key: str) -> int | None:
        keys = [identifier(name.value or "null") for name, _ in self.entries or ()]
        return keys.index(identifier(key)) if identifier(key) in keys else None

    @property
    def value(self) -> Any:
        """With aliases written out. A merge key stays a key."""
        if self.repeats:
            return self.repeats.value
        if self.entries is not None:
            return {str(key.value): value.value for key, value in self.entries}
        return self.text if self.items is None else [item.value for item in self.items]

    def walk(self) -> Iterator[Part]:
        yield self
        for part in self.items or [part for entry in self.entries or () for part in entry]:
            yield from part.walk()


def outline(text: str) -> Part | None:
    """The layout of the text of a `Page` that `read_text` accepts, or None if it holds nothing."""
    # The parser refuses the escapes of an emoji, so it sees others of the same length.
    parser = CParser(re.sub(r"(?<=\\u)[dD](?=[89a-fA-F])", "0", text))
    anchors: dict[str, Part] = {}

    def until(ending: type[Any]) -> tuple[list[Part], int]:
        parts = []
        while not isinstance(event := parser.get_event(), ending):
            parts.append(read(event))
        return parts, event.end_mark.index

    def read(event: Any) -> Part:
        part = Part(event.start_mark.index, event.end_mark.index)
        if isinstance(event, events.AliasEvent):
            part.repeats = anchors.get(event.anchor)
            if part.repeats:
                part.repeats.aliases.append(part)
            return part
        if isinstance(event, events.ScalarEvent):
            part.text = None if not event.style and event.value.lower() in ("null", "~") else event.value
            part.end = part.start + len(text[part.start : part.end].rstrip())
        else:
            is_list = isinstance(event, events.SequenceStartEvent)
            inner, end = until(events.SequenceEndEvent if is_list else events.MappingEndEvent)
            part.is_block = not event.flow_style
            part.end = inner[-1].end if part.is_block else end
            part.items = inner if is_list else None
            part.entries = None if is_list else list(zip(inner[::2], inner[1::2], strict=True))
        if event.anchor:
            anchors[event.anchor] = part
        return part

    while not isinstance(event := parser.get_event(), events.StreamEndEvent):
        if isinstance(event, events.NodeEvent) and (part := read(event)).end > part.start:
            return part
    return None
