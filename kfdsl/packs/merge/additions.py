"""Additions to a list: a map with the keys `add`, `remove`, `before ITEM`, `after ITEM` and `replace ITEM`.

They are kept beside the list until every parent is merged, so that they can go on top of whichever
list wins. Their order follows from what they say, and never from the order of "extends".
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kfdsl.packs.list_keys import ADD, POSITIONS, REMOVE, REPLACE, Addable, position_of
from kfdsl.packs.merge.layers import PackLayer
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.support.spelling import closest, identifier, misspelt, spoken
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import as_items, wrong_shape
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
    """A list with additions in it. Its span is that of the last of them, and `base` is what they went on.

    `items_before` has the items that each map of additions went on, by the place of the list's key.
    """

    def __init__(
        self, span: Span, items: list[Node], base: Node | None, items_before: dict[Span, list[Node]]
    ) -> None:
        super().__init__(span, items)
        self.base, self.items_before = base, items_before


@dataclass(eq=False)
class _Slot:
    """An item of a list. One that is taken out keeps its slot, since another parent may add beside it."""

    item: Node
    identity: _Identity | None = None
    taken_out_by: Addition | None = None


def says_additions(node: MapNode) -> bool:
    """Whether a node is a map of additions. Any other map is more likely a sentence with a colon in it."""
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
        if position is None or (position in POSITIONS and mark.separator):
            mistakes.append(_unknown_position(key, mark))
            continue
        items: dict[_Identity, Node] = {}
        for item in _items(value, mark, mistakes):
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
    slots = [] if is_none else [_Slot(item) for item in written]
    items_before: dict[Span, list[Node]] = {}
    for addition in ordered:
        items_before.setdefault(addition.field.span, [slot.item for slot in slots if not slot.taken_out_by])
        # A map that moves an item both adds and removes it.
        own = {identity for each in ordered if each.field is addition.field for identity in each.items}
        inherited = [slot for slot in slots if slot.identity not in own]
        position, at = position_of(addition.key), len(slots)
        if position == REMOVE:
            for name in (name for item in addition.items.values() for name in texts_in(item)):
                if slot := _slot_named(name, inherited, mark, base, mistakes):
                    slot.taken_out_by = addition
            continue
        name = _step_named(addition.key)
        among = inherited if position == REPLACE else slots
        # After a mistake the items go to the end, so that their sentences are still checked.
        if position != ADD and (slot := _slot_named(name, among, mark, base, mistakes)):
            at = slots.index(slot) + (position != "before")
            if position == REPLACE:
                _replace(slot, addition, mistakes)
            elif position == "after" and slot.taken_out_by:
                at += sum(each.identity in slot.taken_out_by.items for each in slots)
        _insert(addition, slots, at)
    items = [slot.item for slot in slots if not slot.taken_out_by]
    return ExtendedList(ordered[-1].span, items, base, items_before)


def _insert(addition: Addition, slots: list[_Slot], at: int) -> None:
    own, identities = list(addition.items), [slot.identity for slot in slots]
    there = addition.items.keys() & identities
    for number, identity in enumerate(own):
        if identity in there:
            at = max(at, identities.index(identity) + 1)
            continue
        # It stays ahead of the items that follow it, even if another parent has put those in already.
        index = min([at, *(identities.index(each) for each in own[number:] if each in there)])
        slots.insert(index, _Slot(addition.items[identity], identity))
        identities.insert(index, identity)
        at += 1


def _replace(slot: _Slot, addition: Addition, mistakes: Mistakes) -> None:
    rival, slot.taken_out_by = slot.taken_out_by, addition
    if rival and position_of(rival.key) == REPLACE and list(rival.items) != list(addition.items):
        message = f'two packs replace "{spoken(_step_named(addition.key))}" differently'
        help = "write the whole list in this pack, to settle it"
        related = ((rival.key.span, "the other replaces it here"),)
        mistakes.append(Diagnostic("conflict", message, addition.key.span, help, related=related))


def _letters(text: str) -> str:
    return identifier(text).replace("_", "")


def _step_named(key: LocatedText) -> LocatedText:
    first_word = re.match(r"[\s_]*[^\s_]*[\s_]*", key)
    return part(key, first_word.end() if first_word else 0, len(key))


def _items(node: Node, mark: Addable, mistakes: Mistakes) -> list[Node]:
    with mistakes.catching():
        if isinstance(node, Null):
            raise wrong_shape(node, "something to add", "to undo what a parent adds, write the whole list")
        return as_items(node, mark.separator)
    return []


def _unknown_position(key: LocatedText, mark: Addable) -> Diagnostic:
    mistake = unknown_key(key, [ADD, REMOVE], "an addition to a list")
    word, _, step = spoken(identifier(key)).partition(" ")
    if not mark.separator and step and (guess := closest(word, POSITIONS)):
        return replace(mistake, help=f'did you mean "{guess} {step}"?', fix=None)
    noun = "STEP" if mark.holds_steps else "LINE"
    help = f'write "{ADD}", "{REMOVE}", "before {noun}", "after {noun}" or "{REPLACE} {noun}"'
    if mark.separator:
        help = f'write "{ADD}" or "{REMOVE}": these words have no order'
    return mistake if mistake.fix else replace(mistake, help=help)


def _slot_named(
    name: LocatedText, slots: list[_Slot], mark: Addable, base: Node | None, mistakes: Mistakes
) -> _Slot | None:
    texts = {slot: slot.item for slot in slots if isinstance(slot.item, LocatedText)}
    alike = [slot for slot, text in texts.items() if _letters(text) == _letters(name)]
    found = [slot for slot in alike if not slot.taken_out_by] or alike[:1]
    noun = "step" if mark.holds_steps else "word" if mark.separator else "line"
    if len(found) == 1:
        return found[0]
    if found:
        message = (
            f'this list has the {noun} "{spoken(name)}" {len(found)} times, so it is unclear which is meant'
        )
        help = f"name a {noun} beside it that is there only once, or write the whole list"
        related = tuple((slot.item.span, "it is here") for slot in found)
        mistakes.append(Diagnostic("ambiguous-step", message, name.span, help, related=related))
    elif len(texts) == len(slots):
        mistakes.append(_unknown_step(name, noun, list(texts.values()), base))
    return None


def _unknown_step(step: LocatedText, noun: str, steps: Sequence[str], base: Node | None) -> Diagnostic:
    words, help = spoken(identifier(step)), f"name one of its {noun}s"
    if not steps:
        help = f'the list is empty: write "{ADD}"'
    elif noun == "step":
        help += '; for a step inside a routine, add to that routine under "routines"'
    mistake = misspelt("unknown-step", f'this list has no {noun} "{words}"', words, step.span, steps, help)
    # Steps that look alike differ in meaning. In a --set, the step has no place apart from its key.
    is_exact = step.span.end_column - step.span.column == len(step)
    fix = replace(mistake.fix, certain=False) if mistake.fix and is_exact else None
    return replace(mistake, fix=fix, related=((base.span, "the list is written here"),) if base else ())
