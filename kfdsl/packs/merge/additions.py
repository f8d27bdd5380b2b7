"""Additions to a list: `{add: ITEMS}`, and among steps `{before STEP: ITEMS, after STEP: ITEMS}`.

They are kept beside the list until every parent is merged, so that they can go on top of whichever
list wins. Their order follows from what they say, and never from the order of "extends".
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kfdsl.packs.list_keys import ADD, Addable, position_of
from kfdsl.packs.merge.layers import PackLayer
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.support.spelling import closest, identifier, misspelt, spoken
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import InvalidValue, as_items, wrong_shape
from kfdsl.yamlio.forms import unknown_key
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null, part, texts_in

_Identity = tuple[str, str, str, int]
"""An item's position, step and words, and how often its pack and that pack's parents added it before."""


@dataclass(frozen=True, eq=False)
class Addition:
    """One key of a map of additions. Its `rank` is above those of the additions that its pack inherits."""

    layer: PackLayer
    field: LocatedText  # the key of the list, as this pack wrote it
    key: LocatedText
    span: Span  # of the items
    items: dict[_Identity, Node]
    rank: int

    @property
    def order(self) -> tuple[int, list[_Identity]]:
        return self.rank, list(self.items)


class ExtendedList(ListNode):
    """A list with additions in it. Its span is that of the last of them, and `base` is what they went on."""

    def __init__(self, span: Span, items: list[Node], base: Node | None) -> None:
        super().__init__(span, items)
        self.base = base


def says_additions(node: MapNode) -> bool:
    """Any other map is more likely a sentence with a colon in it."""
    return any(position_of(key) or closest(key.partition("_")[0], (ADD, "before", "after")) for key in node)


def read_additions(
    field: LocatedText,
    node: MapNode,
    mark: Addable,
    layer: PackLayer,
    inherited: Sequence[Addition],
    mistakes: Mistakes,
) -> tuple[Addition, ...]:
    """The inherited additions, and then those of this map."""
    additions = list(inherited)
    times = Counter(each[:3] for each in {each for addition in inherited for each in addition.items})
    for name, value in node.items():
        key, position = node.written[name], position_of(name)
        if position != ADD and not (position and mark.holds_steps):
            mistakes.append(_unknown_position(key, mark))
            continue
        items: dict[_Identity, Node] = {}
        for item in _items_to_add(value, mark, mistakes):
            same = position, _letters(_step_named(key)), _letters(" ".join(texts_in(item)))
            items[*same, times[same]] = item
            times[same] += 1
        rank = 1 + max((addition.rank for addition in additions), default=0)
        additions.append(Addition(layer, field, key, value.span, items, rank))
        if max(len(additions), times.total()) > limits.STEPS:
            message = f"more is added to this list than the limit of {limits.STEPS}"
            mistakes.give_up(limits.too_large(message, key.span))
    return tuple(additions)


def extended(base: Node | None, additions: Sequence[Addition], mark: Addable, mistakes: Mistakes) -> Node:
    """The list with the additions in it. An item that two parents add alike goes in once."""
    if isinstance(base, Faulty | MapNode):
        return base
    ordered = sorted(additions, key=lambda addition: addition.order)
    written = [] if base is None or isinstance(base, Null) else _items(base, mark, mistakes)
    is_none = not mark.separator and [_letters(text) for item in written for text in texts_in(item)] == [
        "none"
    ]
    items: list[Node] = [] if is_none else written
    identities: list[_Identity | None] = [None] * len(items)
    for addition in ordered:
        at = _index_for(addition.key, items, base, mistakes)
        own, there = list(addition.items), addition.items.keys() & identities
        for number, identity in enumerate(own):
            if identity in there:
                at = max(at, identities.index(identity) + 1)
                continue
            # It stays ahead of the items that follow it, even if another parent has put those in already.
            index = min([at, *(identities.index(each) for each in own[number:] if each in there)])
            items.insert(index, addition.items[identity])
            identities.insert(index, identity)
            at += 1
    return ExtendedList(ordered[-1].span, items, base)


def _letters(text: str) -> str:
    return identifier(text).replace("_", "")


def _step_named(key: LocatedText) -> LocatedText:
    first_word = re.match(r"[\s_]*[^\s_]*[\s_]*", key)
    return part(key, first_word.end() if first_word else 0, len(key))


def _items(node: Node, mark: Addable, mistakes: Mistakes) -> list[Node]:
    try:
        return as_items(node, mark.separator)
    except InvalidValue as invalid:
        mistakes.extend([invalid.diagnostic] if invalid.diagnostic else [])
        return []


def _items_to_add(node: Node, mark: Addable, mistakes: Mistakes) -> list[Node]:
    if not isinstance(node, Null):
        return _items(node, mark, mistakes)
    invalid = wrong_shape(node, "something to add", "to undo what a parent adds, write the whole list")
    mistakes.extend([invalid.diagnostic] if invalid.diagnostic else [])
    return []


def _unknown_position(key: LocatedText, mark: Addable) -> Diagnostic:
    mistake = unknown_key(key, [ADD], "an addition to a list")
    if not mark.holds_steps:
        return mistake if mistake.fix else replace(mistake, help=f'write "{ADD}": only steps have positions')
    word, _, step = spoken(identifier(key)).partition(" ")
    if step and (guess := closest(word, ("before", "after"))):
        return replace(mistake, help=f'did you mean "{guess} {step}"?', fix=None)
    return mistake if mistake.fix else replace(mistake, help=f'write "{ADD}", "before STEP" or "after STEP"')


def _index_for(key: LocatedText, items: list[Node], base: Node | None, mistakes: Mistakes) -> int:
    """Where an addition goes. After a mistake that is the end, so that its sentences are still checked."""
    position = position_of(key)
    if position == ADD:
        return len(items)
    step = _step_named(key)
    steps = {index: item for index, item in enumerate(items) if isinstance(item, LocatedText)}
    found = [index for index, text in steps.items() if _letters(text) == _letters(step)]
    if len(found) == 1:
        return found[0] + (position == "after")
    if found:
        message = (
            f'this list has the step "{spoken(step)}" {len(found)} times, so it is unclear which is meant'
        )
        help = "name a step beside it that is there only once, or write the whole list"
        related = tuple((steps[index].span, "it is here") for index in found)
        mistakes.append(Diagnostic("ambiguous-step", message, step.span, help, related=related))
    elif len(steps) == len(items):
        mistakes.append(_unknown_step(step, list(steps.values()), base))
    return len(items)


def _unknown_step(step: LocatedText, steps: Sequence[str], base: Node | None) -> Diagnostic:
    words = spoken(identifier(step))
    help = 'name one of its steps; for a step inside a routine, add to that routine under "routines"'
    if not steps:
        help = f'the list is empty: write "{ADD}"'
    mistake = misspelt("unknown-step", f'this list has no step "{words}"', words, step.span, steps, help)
    # Steps that look alike differ in meaning. In a --set, the step has no place apart from its key.
    is_exact = step.span.end_column - step.span.column == len(step)
    fix = replace(mistake.fix, certain=False) if mistake.fix and is_exact else None
    return replace(mistake, fix=fix, related=((base.span, "the list is written here"),) if base else ())
