"""YAML text to parser events. No other module calls a YAML parser.

ruamel.yaml has a parser in Python, and a much quicker one in C where ruamel.yaml.clib is installed. They
disagree in corners, and two steps make them read alike. Both are given a masked text of the same length,
without the things that only one of them accepts. And the Python parser judges whatever the C parser refuses.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import ruamel.yaml
from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError

from kfdsl.yamlio import limits

HAS_C_PARSER: bool = ruamel.yaml.__with_libyaml__

_VERSION = (1, 1)  # the only one that the C parser knows
_LONG_TEXT = 100_000
_CONTENT = (events.NodeEvent, events.CollectionEndEvent)
_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*\s*(?:#.*\s*)*)*")
_UP_TO_COLON = re.compile(r"(?:\s|#.*)*+:")
_VERSION_NUMBER = re.compile(r"^(%YAML +)(1\.\d+)", re.MULTILINE)
_SURROGATE_ESCAPE = re.compile(r"(?<=\\u)[dD](?=[89a-fA-F])")
_ALIAS_AS_KEY = re.compile(r"(?<![^\s\[{,])\*(?=[\w-]+:\s)")
_BLOCK_HEADER = re.compile(
    r"""^(?P<header>[ -]*+(?:(?:[^\n"'#:]*+|"[^\n"]*+"|'[^\n']*+') *+: ++)?"""  # dashes and a key
    r"(?:[&!]\S*+ ++)*+[|>][-+\d]{0,2})"  # an anchor, a tag, and | or >
    r"(?P<comment> *+(?:#.*)?)(?P<blank_lines>(?: *+\n)++)(?P<indent> *+)",
    re.MULTILINE,
)

Kind = Literal["scalar", "alias", "list", "map", "end"]


@dataclass(slots=True)
class Event:
    """A scalar, an alias, the start of a list or a map, or the end of the innermost one.

    `start` and `end` are indexes into the text. `start` includes an anchor and a tag, and `value_start` lies
    after them. `style` is a scalar's quote, | or >, and is empty if it has none.
    """

    kind: Kind
    start: int
    end: int
    value_start: int
    value: str = ""
    style: str = ""
    anchor: str | None = None
    tag: str | None = None
    is_flow: bool = False  # whether a list or a map is written in brackets

    @property
    def is_plain(self) -> bool:
        """Whether this is a scalar without quotes."""
        return self.kind == "scalar" and not self.style

    @property
    def is_empty(self) -> bool:
        return self.is_plain and not self.value


class YamlSyntaxError(Exception):
    """The parser stopped at `index`, inside something that began at `context_index`."""

    def __init__(self, problem: str, index: int, context: str = "", context_index: int | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.index = index
        self.context = context
        self.context_index = index if context_index is None else min(context_index, index)


def parse(text: str) -> Iterator[Event]:
    """The events of every document in a text with \\n line ends and no control characters.

    Raises YamlSyntaxError, but only after the events that come before the mistake.
    """
    masked = _masked(text)
    if HAS_C_PARSER:
        from_c = _events(text, masked, pure=False)
        read, error = _read_ahead(from_c)
        # Both refuse a text that breaks off, and for a long one the Python parser would take seconds.
        if error is None or error.index == len(text) > _LONG_TEXT:
            yield from read
            if error:
                raise error
            yield from from_c
            return
    yield from _events(text, masked, pure=True)


def _read_ahead(source: Iterator[Event]) -> tuple[list[Event], YamlSyntaxError | None]:
    """The events up to the end, to an error, or to where the text is sure to be past a limit."""
    read: list[Event] = []
    depth = 0
    try:
        for event in source:
            read.append(event)
            depth += (event.kind in ("list", "map")) - (event.kind == "end")
            if depth > 2 * limits.NESTING or len(read) > 2 * limits.VALUES:
                break
    except YamlSyntaxError as error:
        return read, error
    return read, None


def _masked(text: str) -> str:
    """The text as the parsers see it. `_unmask` undoes this inside scalars."""
    masked = text.replace("\t", " ")  # the Python parser refuses most tabs
    masked = _SURROGATE_ESCAPE.sub("0", masked)  # the C parser refuses the escapes that JSON gives an emoji
    masked = _VERSION_NUMBER.sub(lambda found: found[1] + "1.1".ljust(len(found[2])), masked)
    if "*" in text:
        masked = _ALIAS_AS_KEY.sub("_", masked)  # the Python parser takes the colon for a part of the name
    if "|" in text or ">" in text:
        masked = _BLOCK_HEADER.sub(lambda found: _masked_block_header(found, text), masked)
    return masked


def _masked_block_header(found: re.Match[str], text: str) -> str:
    """The Python parser refuses `|#comment`, and spaces on the blank lines that open a block scalar."""
    comment = " " * len(found["comment"]) if found["comment"].startswith("#") else found["comment"]
    blank_lines = "\n" * found["blank_lines"].count("\n")
    # The first line sets the indentation, so a tab after its spaces must not count as one more space.
    indent = text[slice(*found.span("indent"))] if text.startswith(" ", found.start("indent")) else None
    return (
        found["header"] + comment + blank_lines.rjust(len(found["blank_lines"])) + (indent or found["indent"])
    )


def _events(text: str, masked: str, *, pure: bool) -> Iterator[Event]:
    brackets = previous_end = 0
    has_tabs = "\t" in text
    for_unmasking = YAML(typ="safe", pure=True) if masked != text else None
    for raw in _raw_events(masked, YAML(typ="safe", pure=pure)):
        event = _event(raw, masked)
        if event.kind == "end":
            brackets = max(brackets - 1, 0)
        elif event.start == event.end and event.is_empty:
            # The Python parser puts an empty value at the next key. It belongs after its own colon.
            if colon := _UP_TO_COLON.match(masked, previous_end):
                event.start = event.end = event.value_start = colon.end()
        elif has_tabs and not brackets:
            _refuse_tab_before(event.start, previous_end, text)
        brackets += event.is_flow
        previous_end = event.end
        if for_unmasking and event.kind == "scalar":
            _unmask(event, text, masked, for_unmasking)
        yield event


def _raw_events(text: str, yaml: YAML) -> Iterator[Any]:
    yaml.version = _VERSION
    reached = 0
    try:
        for raw in yaml.parse(text):
            reached = raw.end_mark.index
            if isinstance(raw, _CONTENT):
                yield raw
            else:
                yaml.version = _VERSION  # a line of --- resets it
    except MarkedYAMLError as error:
        index = min((error.problem_mark or error.context_mark).index, len(text))
        began = error.context_mark.index if error.context_mark else None
        raise YamlSyntaxError(error.problem or "", index, error.context or "", began) from None
    except (ValueError, OverflowError):  # the Python parser, on an escape such as \UFFFFFFFF
        raise _bad_escape(max(text.find("\\U", reached), reached)) from None


def _event(raw: Any, text: str) -> Event:
    start, end = raw.start_mark.index, raw.end_mark.index
    if type(raw) is events.ScalarEvent and not raw.anchor and raw.tag is None:  # most events are these
        return Event("scalar", start, end, start, raw.value, raw.style or "")
    if isinstance(raw, events.CollectionEndEvent):
        return Event("end", start, end, start)
    if isinstance(raw, events.AliasEvent):
        return Event("alias", start, end, start, anchor=raw.anchor)
    tag = None if raw.tag is None else str(raw.tag)
    prefix = _ANCHOR_AND_TAG.match(text, start, end) if raw.anchor or tag else None
    value_start = prefix.end() if prefix else start
    if isinstance(raw, events.ScalarEvent):
        return Event("scalar", start, end, value_start, raw.value, raw.style or "", raw.anchor, tag)
    kind: Kind = "list" if isinstance(raw, events.SequenceStartEvent) else "map"
    return Event(kind, start, end, value_start, anchor=raw.anchor, tag=tag, is_flow=bool(raw.flow_style))


def _refuse_tab_before(start: int, previous_end: int, text: str) -> None:
    """Outside brackets, indentation gives the structure, and a tab has no agreed width."""
    newline = text.rfind("\n", max(previous_end - 1, 0), start)
    if newline >= 0 or previous_end == 0:
        line = text[newline + 1 : start]
        if "\t" in line[: len(line) - len(line.lstrip(" \t-"))]:
            raise YamlSyntaxError("found a tab in the indentation", newline + 1 + line.index("\t"))


def _unmask(event: Event, text: str, masked: str, yaml: YAML) -> None:
    source, seen = text[event.value_start : event.end], masked[event.value_start : event.end]
    if source == seen:
        return
    if event.is_plain and source.startswith("*"):
        event.kind, event.anchor, event.value = "alias", source[1:], ""
    elif event.style in ("'", '"'):
        (alone,) = _raw_events(source, yaml)
        try:
            event.value = alone.value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:  # half of an emoji
            raise _bad_escape(event.value_start + max(source.lower().find("\\ud"), 0)) from None
    else:
        event.value = _with_original_lines(event, source, seen)


def _with_original_lines(event: Event, source: str, seen: str) -> str:
    """Without quotes there are no escapes, so each line stands in the value as the parser saw it."""
    lines = [line.span() for line in re.finditer(r"[^ \n].*" if event.style else r"\S(?:.*\S)?", seen)]
    letters = list(event.value)
    reached = 0
    for start, end in lines[1:] if event.style else lines:
        at = event.value.find(seen[start:end], reached)
        indent = event.value[reached:at].rpartition("\n")
        extra = len(indent[2]) if indent[1] or not reached else 0  # indented further than its block
        reached = at + end - start
        letters[at - extra : reached] = source[start - extra : end]
    return "".join(letters)


def _bad_escape(index: int) -> YamlSyntaxError:
    return YamlSyntaxError("found an invalid escape", index, "while scanning a double-quoted scalar")
