"""Setting, renaming and deleting one value in YAML text. Comments, layout and line ends stay as they are.

Only the value at the path changes: an alias that would change with it is first written out in full.
Every edit is read back, and raises PackError rather than give a text that says something else.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NoReturn

from kfdsl.support.diagnostics import Diagnostic, Fix, PackError, Span
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.fixes import with_fixes
from kfdsl.yamlio.editing.items import commenting, items_of, keyed_items, origins
from kfdsl.yamlio.editing.outline import MERGE, YamlPart
from kfdsl.yamlio.editing.rows import Layout
from kfdsl.yamlio.editing.splices import (
    Splice,
    add_entry,
    rearrange_items,
    remove_entry,
    replace_value,
    wrap_in_a_list,
)
from kfdsl.yamlio.encoding import LINE_END
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null
from kfdsl.yamlio.reading import read_text, read_text_cached
from kfdsl.yamlio.writing import Value, lines_of, one_line, takes_lines

Keys = tuple[str | int, ...]  # the keys of maps and the indexes of lists that lead to a value
Spellings = Mapping[str, str]  # from another spelling of a key to its usual one
KeyOrder = Callable[[Keys], Sequence[str]]  # the usual order of the keys of the map at a path

_MOST_ROUNDS = 8
_layout_of = lru_cache(maxsize=2)(Layout)
_ABSENT: Any = object()


def with_value(
    text: str,
    path: Sequence[str],
    value: Value,
    file: str = "<text>",
    spellings: Spellings | None = None,
    *,
    order: KeyOrder | None = None,
    is_a_list: bool = False,
) -> str:
    """The text with this value at a path such as ("tiles", "kiln", "use"). None is written as null.

    A map or a list that is there is changed part by part, so what stays or moves keeps its comments.
    A new key goes where `order` has it, or else at the end of its map.
    With `is_a_list`, a map stands for one list, whose items take their comments from key to key.
    """
    document = _Document(text, file, spellings or {}, order)
    (document.set_list if is_a_list else document.set)(tuple(path), value)
    return document.text


def with_key(text: str, path: Sequence[str], key: str, file: str = "<text>") -> str:
    """The text with the last key of the path renamed, if it has one. The entry keeps its place."""
    document = _Document(text, file, {})
    document.rename(tuple(path), key)
    return document.text


def without(
    text: str,
    path: Sequence[str],
    file: str = "<text>",
    spellings: Spellings | None = None,
    *,
    prune: bool = False,
) -> str:
    """The text without the key at this path, if it has one. With `prune`, maps left empty go too."""
    document = _Document(text, file, spellings or {})
    document.delete(tuple(path), prune)
    return document.text


class _Document:
    """A text, and the data that it stands for: dicts, lists, strings and None."""

    def __init__(self, text: str, file: str, spellings: Spellings, order: KeyOrder | None = None) -> None:
        self._file, self._order = file, order
        self._other_spellings = {usual: other for other, usual in spellings.items()}
        mistakes = Mistakes()
        node = read_text_cached(text, file, mistakes)
        if isinstance(node, Faulty) or any(mistake.code == "duplicate-key" for mistake in mistakes):
            raise PackError(mistakes.in_order())
        if not isinstance(node, MapNode | Null):
            self._refuse("this file holds no names with colons, so nothing can be set in it")
        self.text, self._data = text, _data_of(node) or {}

    @property
    def _layout(self) -> Layout:
        return _layout_of(self.text)

    def set(self, path: Keys, value: Value) -> None:
        path = self._as_written(path)
        old, new = _at(self._data, path), _as_read(value)
        if old == new:
            return None
        if isinstance(value, Mapping) and value and isinstance(old, dict):
            for key, inner in value.items():
                self.set((*path, key), inner)
            kept = {identifier(str(self._as_written((*path, key))[len(path)])) for key in value}
            for key in [key for key in old if key not in kept]:
                self.delete((*path, key))
            return None
        trail = self._trail(path)
        if len(trail) > len(path) and not trail[-1].repeats:
            can_be_a_block = takes_lines(value) and trail[-2].is_block and isinstance(path[-1], str)
            if can_be_a_block and _becomes_an_item(old, new):
                old = [old]
                self._edit(path, old, lambda trail: [wrap_in_a_list(self._layout, *trail[-2:])])
            if isinstance(old, list) and isinstance(value, list | tuple) and value:
                return self._set_items(path, value)
            if isinstance(old, list) and isinstance(new, str) and origins(old, [new]) != [None]:
                self._set_items(path, [value])
        self._edit(path, new, lambda trail: self._setting(trail, path, value))

    def set_list(self, path: Keys, value: Value) -> None:
        path = self._as_written(path)
        trail, new = self._trail(path), keyed_items(_as_read(value))
        old = items_of(self._layout, trail[-1]) if len(trail) > len(path) else []
        sources = origins([each.value.value for each in old], [item for _, item in new])
        before, after = Counter(each.key for each in old), Counter(key for key, _ in new)
        moved = []
        for (key, item), source in zip(new, sources, strict=True):
            was = None if source is None else old[source]
            # The comment above a key's only item must go with it once the key has several.
            if was and (was.key != key or (key and before[key] == 1 < after[key])):
                comments = was.comments if after[was.key] else was.key_comments + was.comments
                moved.append((key, item, was.value.start, comments))
        cuts = [Splice(each.start - each.has_own_line, each.end, "") for *_, own in moved for each in own]
        self.text = self._spliced(cuts)
        self.set(path, value)
        for key, item, position, comments in (each for each in moved if each[-1]):
            items = items_of(self._layout, self._trail(path)[-1])
            part = next(each.value for each in items if (each.key, each.value.value) == (key, item))
            above = [each for each in comments if each.start < position]
            beside = [each for each in comments if each.start >= position]
            self.text = self._spliced(commenting(self._layout, part, above, beside))

    def delete(self, path: Keys, prune: bool = False) -> None:
        path = self._as_written(path)
        if _at(self._data, path) is _ABSENT:
            return
        while prune and len(path) > 1 and len(_at(self._data, path[:-1])) == 1:
            path = path[:-1]
        self._edit(path, _ABSENT, lambda trail: self._deleting(trail, path))

    def rename(self, path: Keys, key: str) -> None:
        value, renamed = _at(self._data, path), (*path[:-1], key)
        if value is _ABSENT:
            return None
        if identifier(key) != identifier(str(path[-1])) and _at(self._data, renamed) is not _ABSENT:
            self._refuse(f'there is already a "{key}" here')
        trail = self._trail(path)
        if len(trail) <= len(path):  # an alias or a merge key brings it
            self.set(renamed, value)
            return self.delete(path)

        def renaming(trail: list[YamlPart]) -> list[Splice]:
            written = next(name for name, inner in trail[-2].entries or () if inner is trail[-1])
            aliases = [alias for part in trail[:-1] for alias in part.aliases]
            return _written_out(aliases) or [Splice(written.body, written.end, one_line(key, True))]

        self._splice_until(_changed(_changed(self._data, path, _ABSENT), renamed, value), path, renaming)

    def _set_items(self, path: Keys, values: Sequence[Value]) -> None:
        """Move each item of a list to its new place, and then give the edited ones their new values."""
        old, new = _at(self._data, path), _as_read(values)
        sources = origins(old, new)

        def rearranging(trail: list[YamlPart]) -> list[Splice]:
            items = trail[-1]
            order = [
                one_line(value, not items.is_block) if origin is None else origin
                for origin, value in zip(sources, values, strict=True)
            ]
            # An alias inside the list could be moved above its anchor.
            inner_aliases = [alias for part in items.walk() for alias in part.aliases]
            return _written_out(inner_aliases) or [rearrange_items(self._layout, items, order)]

        moved = [new[at] if origin is None else old[origin] for at, origin in enumerate(sources)]
        self._edit(path, moved, rearranging)
        for index, value in enumerate(values):
            self.set((*path, index), value)

    def _edit(self, path: Keys, data: Any, splices_for: Callable[[list[YamlPart]], list[Splice]]) -> None:
        self._splice_until(
            _changed(self._data, path, data),
            path,
            lambda trail: _written_out(_aliases_in_the_way(trail, path)) or splices_for(trail),
        )

    def _splice_until(
        self, wanted: Any, path: Keys, splices_for: Callable[[list[YamlPart]], list[Splice]]
    ) -> None:
        """Splice until the text stands for this data. A round may only clear the way for the next."""
        for _ in range(_MOST_ROUNDS + len(path)):
            if self._data == wanted:
                return
            text = self._spliced(splices_for(self._trail(path)))
            node = read_text_cached(text, self._file, Mistakes())
            if not isinstance(node, MapNode | Null):
                break
            self.text, self._data = text, _data_of(node) or {}
        self._refuse(f"{'.'.join(map(str, path))} is written in a way that cannot be changed safely")

    def _setting(self, trail: list[YamlPart], path: Keys, value: Value) -> list[Splice]:
        layout = self._layout
        if not trail or trail[0].entries is None:
            lines = lines_of(_nested(path, value), 0, layout.step)[1:]
            if trail:
                return [Splice(trail[0].start, trail[0].end, lines)]
            end = len(layout.text)
            return [Splice(end, end, "\n" * bool(layout.column(end)) + lines + "\n")]
        found, rest = trail[-1], path[len(trail) - 1 :]
        if not rest or found.entries is None:
            return [replace_value(layout, trail[-2], found, _nested(rest, value))]
        # A key that comes from a merge key is first copied here, and changed in the next round.
        merged = _at(self._data, path[: len(trail)])
        inner = merged if len(rest) > 1 and isinstance(merged, dict | list) else _nested(rest[1:], value)
        depth = len(trail) - 1
        index = _index_for(str(rest[0]), found, self._order(path[:depth]) if self._order else ())
        return [add_entry(layout, found, str(rest[0]), inner, depth, index)]

    def _deleting(self, trail: list[YamlPart], path: Keys) -> list[Splice]:
        found, rest = trail[-1], path[len(trail) - 1 :]
        if not rest:
            return [self._removing(trail[:-1], found)]
        if len(rest) > 1:
            return self._setting(trail, path, None)
        # The key comes from a merge key, which gives way to a copy of the other keys that it brings.
        merge = next((value for key, value in found.entries or () if key.text == MERGE), None)
        if merge is None:
            return []
        if aliases := _aliases_in_the_way([merge], ()):
            return _written_out(aliases)
        kept = {
            key: value
            for key, value in _at(self._data, path[:-1]).items()
            if key != identifier(str(path[-1])) and found.child(key) is None
        }
        return [replace_value(self._layout, found, merge, kept) if kept else self._removing(trail, merge)]

    def _removing(self, trail: list[YamlPart], value: YamlPart) -> Splice:
        mapping = trail[-1]
        if mapping.is_block and len(mapping.children) == 1 and len(trail) > 1:
            return replace_value(self._layout, trail[-2], mapping, {})
        return remove_entry(self._layout, mapping, value)

    def _trail(self, path: Keys) -> list[YamlPart]:
        """The root, and the values along the path as far as they are written out."""
        trail = [self._layout.root] if self._layout.root else []
        for key in path:
            if not (trail and (child := trail[-1].child(key))):
                break
            trail.append(child)
        return trail

    def _as_written(self, path: Keys) -> Keys:
        """The path by the file's own spelling, such as `bid: {losers: ...}` for bid.losers."""
        parents, last = path[:-1], path[-1]
        parent = _at(self._data, parents)
        if isinstance(last, str) and isinstance(parent, dict) and identifier(last) not in parent:
            group, dot, name = last.partition(".")
            if dot and isinstance(parent.get(group), dict):
                return (*parents, group, name)
            if len(parents) > 1 and self._other_spellings.get(last) in parent:
                return (*parents, self._other_spellings[last])
        return path

    def _spliced(self, splices: list[Splice]) -> str:
        line_end = LINE_END.search(self.text)
        newline, span = line_end[0] if line_end else "\n", self._layout.source.span
        fixes = [Fix(span(start, end), text.replace("\n", newline)) for start, end, text in splices]
        return with_fixes(self.text, fixes)

    def _refuse(self, message: str) -> NoReturn:
        raise PackError([Diagnostic("uneditable", message, Span(self._file), "make this change by hand")])


def _index_for(key: str, mapping: YamlPart, order: Sequence[str]) -> int:
    """Where a new key goes: after the last that usually comes earlier, or else before the later ones."""
    keys = [identifier(name.text or "") for name, _ in mapping.entries or ()]
    if key not in order:
        return len(keys)
    earlier = set(order[: order.index(key)])
    after = [index + 1 for index, each in enumerate(keys) if each in earlier]
    return max(after, default=0 if set(keys) & set(order) else len(keys))


def _aliases_in_the_way(trail: list[YamlPart], path: Keys) -> list[YamlPart]:
    """The aliases of what is about to change, and one that the path leads through."""
    if not trail:
        return []
    found, is_reached = trail[-1], len(trail) > len(path)
    replaced = set(found.walk()) if is_reached or found.entries is None else set()
    aliases = {alias for part in (*trail, *replaced) for alias in part.aliases} - replaced
    return [*aliases, found] if found.repeats and not is_reached else [*aliases]


def _written_out(aliases: list[YamlPart]) -> list[Splice]:
    return [Splice(alias.start, alias.end, one_line(alias.value, in_brackets=True)) for alias in aliases]


def _becomes_an_item(old: Any, new: Any) -> bool:
    """Whether a scalar lives on in the list that replaces it."""
    if not (isinstance(old, str) and isinstance(new, list)):
        return False
    return old in new or (len(new) > 1 and 0 in origins([old], new))


def _data_of(node: Node) -> Any:
    if isinstance(node, MapNode):
        return {key: _data_of(value) for key, value in node.items()}
    if isinstance(node, ListNode):
        return [_data_of(item) for item in node]
    return None if isinstance(node, Null) else Faulty if isinstance(node, Faulty) else str(node)


def _as_read(value: Value) -> Any:
    """The data that the value gives once it is written and read: numbers become text, for one."""
    mistakes = Mistakes()
    node = read_text(f"value: {one_line(value)}", "<value>", mistakes)
    if mistakes:
        raise PackError(mistakes.in_order())
    return _data_of(node)["value"]


def _at(data: Any, path: Keys) -> Any:
    for key in path:
        if isinstance(key, int):
            data = data[key]
        else:
            data = data.get(identifier(key), _ABSENT) if isinstance(data, dict) else _ABSENT
    return data


def _changed(data: Any, path: Keys, value: Any) -> Any:
    if not path:
        return value
    key = path[0]
    if isinstance(key, int):
        return [*data[:key], _changed(data[key], path[1:], value), *data[key + 1 :]]
    mapping, key = data if isinstance(data, dict) else {}, identifier(key)
    changed = mapping | {key: _changed(mapping.get(key), path[1:], value)}
    return {key: inner for key, inner in changed.items() if inner is not _ABSENT}


def _nested(path: Keys, value: Value) -> Value:
    return {str(path[0]): _nested(path[1:], value)} if path else value
