"""YAML text to the events of libyaml, which comes compiled in PyYAML. No other module parses YAML."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

import yaml

from kfdsl.support.replaceable import replaceable

PARSER_VERSION = yaml.__version__
_CONTENT = (yaml.NodeEvent, yaml.CollectionEndEvent)
_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*\s*(?:#.*\s*)*)*")
_ANCHOR_NAME = r"([^\s,\[\]{}]+?)(?=:?(?:[\s,\[\]{}]|$))"
_ANCHOR = re.compile(rf"((?:[\n\[{{,]|[:-][ \t])[ \t]*+[&*]){_ANCHOR_NAME}")
_INDENT = re.compile(r"^([ \t-]+)(.*)", re.MULTILINE)
_SURROGATE_PAIR = re.compile(r"(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\\\")
_BLOCK_START = re.compile(r"(?<=\s[|>])([-+]?+(?: ++#.*+)?+)((?: *+\n)++)")
_TAB_AT_BLOCK_START = re.compile(_BLOCK_START.pattern + r"( +)\t")
_PADDING = "\u2060"  # the word joiner, which is invisible

Kind = Literal["scalar", "alias", "list", "map", "end"]


@dataclass(slots=True)
class YamlEvent:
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


def parse(text: str) -> Iterator[YamlEvent]:
    """The events of every document in a text with \\n line ends and no control characters.

    Raises YamlSyntaxError, but only after the events that come before the mistake.
    """
    brackets = previous_end = 0
    has_tabs = "\t" in text
    for raw in _raw_events(text):
        event = _event(raw, text)
        if event.kind == "end":
            brackets = max(brackets - 1, 0)
        elif has_tabs and not brackets and not event.is_empty:
            _refuse_tab_before(event.start, previous_end, text)
        brackets += event.is_flow
        previous_end = event.end
        yield event


@replaceable
def libyaml_events(text: str) -> Iterator[Any]:
    events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
    return events


def _raw_events(text: str) -> Iterator[Any]:
    text, given = _BLOCK_START.sub(_emptied_blank_lines, text), 0
    while True:
        try:
            for raw in islice(libyaml_events(text), given, None):
                given += 1
                if isinstance(raw, _CONTENT):
                    yield raw
            return
        except yaml.MarkedYAMLError as error:
            problem: Any = error.problem_mark
            began: Any = error.context_mark or problem
            refusal = YamlSyntaxError(
                error.problem or "", min(problem.index, len(text)), error.context or "", began.index
            )
        respelt = _respelt(text, refusal)
        if respelt == text:
            raise refusal
        text = respelt


def _respelt(text: str, refusal: YamlSyntaxError) -> str:
    """The text with a spelling that libyaml lacks replaced by one of the same length, if that stopped it.

    These are an anchor such as &młyn, JSON's escape of an emoji, and a tab at the start of a line.
    """
    if refusal.context.endswith(("anchor", "alias")):
        return _ANCHOR.sub(lambda found: found[1] + re.sub(r"(?a)[^\w-]", "_", found[2]), text)
    if "Unicode" in refusal.problem:
        return _SURROGATE_PAIR.sub(_emoji, text)
    after_a_hyphen = text[text.rfind("\n", 0, refusal.index) + 1 : refusal.index].strip()
    if text.startswith("\t", refusal.index) and (after_a_hyphen or refusal.context.endswith("scalar")):
        # On the first line under | or >, the spaces alone are the indentation.
        text = _TAB_AT_BLOCK_START.sub(rf"\1\2\3{_PADDING}", text)
        return _INDENT.sub(lambda found: found[1].replace("\t", " ") + found[2], text)
    return text


def _emptied_blank_lines(found: re.Match[str]) -> str:
    """The blank lines after | or > without their spaces, which libyaml would take for indentation."""
    return found[1] + ("\n" * found[2].count("\n")).rjust(len(found[2]))


def _emoji(found: re.Match[str]) -> str:
    return found[0] if found[0] == "\\\\" else json.loads(f'"{found[0]}"') + _PADDING * 11


def _event(raw: Any, text: str) -> YamlEvent:
    start, end = raw.start_mark.index, raw.end_mark.index
    if isinstance(raw, yaml.CollectionEndEvent):
        return YamlEvent("end", start, end, start)
    if isinstance(raw, yaml.AliasEvent):
        return YamlEvent("alias", start, end, start, anchor=text[start + 1 : end])
    anchor, value_start = raw.anchor, start
    if (raw.anchor or raw.tag) and (prefix := _ANCHOR_AND_TAG.match(text, start, end)):
        value_start = prefix.end()
        if anchor and (as_written := re.search(f"&{_ANCHOR_NAME}", text[start:value_start])):
            anchor = as_written[1]
    if isinstance(raw, yaml.ScalarEvent):
        value = _value(raw, text[start:end]) if raw.style else raw.value
        return YamlEvent("scalar", start, end, value_start, value, raw.style or "", anchor, raw.tag)
    kind: Kind = "list" if isinstance(raw, yaml.SequenceStartEvent) else "map"
    return YamlEvent(kind, start, end, value_start, anchor=anchor, tag=raw.tag, is_flow=bool(raw.flow_style))


def _value(raw: yaml.ScalarEvent, source: str) -> str:
    """The text of a quoted or block scalar, without what `_respelt` did to it."""
    value: str = raw.value.replace(_PADDING, "")
    if raw.style in ("|", ">") and "\t" in source:
        indents: dict[str, str] = {line: indent for indent, line in _INDENT.findall(source)}
        value = _INDENT.sub(lambda found: indents.get(found[2], found[1])[-len(found[1]) :] + found[2], value)
    return value


def _refuse_tab_before(start: int, previous_end: int, text: str) -> None:
    """Raise YamlSyntaxError if a tab indents the line of `start`, as a tab has no agreed width."""
    newline = text.rfind("\n", max(previous_end - 1, 0), start)
    if newline >= 0 or previous_end == 0:
        line = text[newline + 1 : start]
        if "\t" in line[: len(line) - len(line.lstrip())]:
            raise YamlSyntaxError("found a tab in the indentation", newline + 1 + line.index("\t"))
