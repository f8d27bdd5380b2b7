"""`--set NAME=VALUE`: a tile's field, a param, a named number or a rule, changed for one run."""

import re

from kfdsl.model.named_rules import RULES
from kfdsl.packs.merge.layers import read_layer
from kfdsl.packs.merge.merging import MergedMap
from kfdsl.packs.merge.patching import patched, unknown_rule, unknown_tile
from kfdsl.packs.models import PackForm
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.support.spelling import identifier, misspelt
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import Faulty, MapNode, Node, Null, part, respelt
from kfdsl.yamlio.reading import read_text

OPTION = "--set "
"""A setting is in no file, so its spans name the whole argument, and their columns count within that."""

_HELP = "write TILE.FIELD=VALUE, PARAM=VALUE or RULE=VALUE, such as bid.losers=returned"


def with_setting(content: MergedMap, setting: str, mistakes: Mistakes) -> MergedMap:
    argument = OPTION + re.sub(r"\s", " ", setting)
    written = LocatedText.typed(argument, argument)
    name, equals, value = argument[len(OPTION) :].partition("=")
    words = re.finditer(r"[^.\s](?:[^.]*[^.\s])?", name)
    keys = [part(written, len(OPTION) + word.start(), len(OPTION) + word.end()) for word in words]
    if not (equals and value.strip() and 0 < len(keys) < limits.NESTING):
        span = written.locate(len(OPTION), len(argument))
        mistakes.append(Diagnostic("bad-setting", "a setting needs a name, = and a value", span, _HELP))
        return content
    address = _address([respelt(key, identifier(key)) for key in keys], content, mistakes)
    if not address:
        return content
    node = _value(part(written, len(argument) - len(value.lstrip()), len(argument.rstrip())), mistakes)
    for key in reversed(address):
        node = MapNode(key.span, [(key, node)])
    return patched(content, read_layer([node], mistakes), mistakes)


def _value(text: LocatedText, mistakes: Mistakes) -> Node:
    if text.lower() in ("null", "~"):
        return Null(text.span)
    if text[0] not in "[{\"'":
        return text
    node = read_text(" " * (text.span.column - 1) + text, text.span.file, mistakes)
    return Faulty(text.span) if isinstance(node, Null) else node


def _address(keys: list[LocatedText], content: MergedMap, mistakes: Mistakes) -> list[LocatedText]:
    """The keys that lead to the setting in a pack, or none if it names nothing."""
    first, last = keys[0], keys[-1]
    whole = LocatedText(".".join(keys), Span(first.span.file, 1, first.span.column, 1, last.span.end_column))
    tiles, params = content.inside("tiles").live(), content.inside("params").live()
    if whole in RULES:
        return [LocatedText("rules", first.span), whole]
    if whole in params:
        return [LocatedText("params", first.span), whole]
    if whole in (numbers := content.inside("numbers").live()):
        return [LocatedText("numbers", first.span), whole]
    if len(keys) > 1 and first in tiles:
        return [LocatedText("change", first.span), *keys]
    if len(keys) > 1 and first in ("tiles", "params"):
        return _address(keys[1:], content, mistakes)
    if first in PackForm.key_names() and first not in ("extends", "format", "name", "note", "tests"):
        return keys
    if first in tiles:
        message = f'"{first}" is a tile: say which of its fields to set'
        mistakes.append(Diagnostic("bad-setting", message, first.span, f"such as {first}.score=10"))
    elif owner := next(
        (id for id in tiles if whole in content.inside("tiles").inside(id).inside("numbers")), None
    ):
        message = f'"{whole}" is a number of single tiles: say whose to set'
        mistakes.append(Diagnostic("bad-setting", message, whole.span, f"such as {owner}.numbers.{whole}=2"))
    elif len(keys) == 1:
        message = f'there is no param or rule called "{first}"'
        mistakes.append(
            misspelt("unknown-param", message, first, first.span, [*params, *numbers, *RULES], _HELP)
        )
    elif any(rule.startswith(f"{first}.") or rule.endswith(f".{last}") for rule in RULES):
        mistakes.append(unknown_rule(whole))
    else:
        mistakes.append(unknown_tile(first, tiles, _HELP))
    return []
