"""Setting and deleting one value in YAML text. Comments, layout and line ends stay as they are.

Only the value at the path changes: an alias that would change with it is first written out in full.
Every edit is read back, and raises PackError rather than give a text that says something else.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

from kfdsl.packs.models import Look, SideForm
from kfdsl.support.diagnostics import Diagnostic, Fix, PackError, Span
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import LINE_END
from kfdsl.yamlio.fixes import with_fixes
from kfdsl.yamlio.nodes import Faulty, Items, Node, Null, Table
from kfdsl.yamlio.outline import MERGE, Part, outline
from kfdsl.yamlio.reading import read_text
from kfdsl.yamlio.source_map import Page
from kfdsl.yamlio.writing import Value, lines_of, one_line, takes_lines

Splice = tuple[int, int, str]

_OTHER_SPELLINGS = {key: other for other, key in (Look.spellings | SideForm.spellings).items()}
_MOST_ROUNDS = 8
_ABSENT: Any = object()


def with_value(text: str, path: Sequence[str], value: Value, file: str = "<text>") -> str:
    """The text with this value at a path such as ("tiles", "kiln", "use"). None is written as null."""
    table = _read(text, file)
    path = _as_written(table, path)
    old = table.at(*map(identifier, path))
    if isinstance(value, Mapping) and value and isinstance(old, Table):
        for key, inner in value.items():
            text = with_value(text, (*path, key), inner, file)
        kept = {_as_written(table, (*path, key))[len(path)] for key in value}
        for key in [key for key in old if identifier(key) not in map(identifier, kept)]:
            text = without(text, (*path, key), file)
        return text
    wanted = _changed(_meaning(table), path, _meaning(_read(f"value: {one_line(value)}", file)["value"]))
    return _edited(text, file, path, wanted, lambda draft: draft.setting(path, value))


def without(text: str, path: Sequence[str], file: str = "<text>", *, prune: bool = False) -> str:
    """The text without the key at this path, if it has one. With `prune`, maps left empty go too."""
    table = _read(text, file)
    path = _as_written(table, path)
    if table.at(*map(identifier, path)) is None:
        return text
    while prune and len(path) > 1 and len(table.table(*map(identifier, path[:-1]))) == 1:
        path = path[:-1]
    wanted = _changed(_meaning(table), path, _ABSENT)
    return _edited(text, file, path, wanted, lambda draft: draft.deleting(path))


def _read(text: str, file: str) -> Table:
    mistakes = Mistakes()
    node = read_text(text, file, mistakes)
    if isinstance(node, Faulty) or any(mistake.code == "duplicate-key" for mistake in mistakes):
        raise PackError(mistakes.in_order())
    if not isinstance(node, Table | Null):
        _refuse(file, "this file holds no names with colons, so nothing can be set in it")
    return node if isinstance(node, Table) else Table(node.span)


def _refuse(file: str, message: str) -> NoReturn:
    raise PackError([Diagnostic("uneditable", message, Span(file), "make this change by hand")])


def _as_written(table: Table, path: Sequence[str]) -> tuple[str, ...]:
    """The path by the file's own spelling, such as `bid: {losers: ...}` for bid.losers."""
    *parents, last = path
    parent = table.table(*map(identifier, parents))
    group, dot, name = last.partition(".")
    if identifier(last) not in parent:
        if dot and isinstance(parent.get(group), Table):
            return (*parents, group, name)
        if len(parents) > 1 and _OTHER_SPELLINGS.get(last) in parent:
            return (*parents, _OTHER_SPELLINGS[last])
    return tuple(path)


def _meaning(node: Node) -> Any:
    if isinstance(node, Table):
        return {key: _meaning(value) for key, value in node.items()}
    if isinstance(node, Items):
        return [_meaning(item) for item in node]
    return None if isinstance(node, Null) else Faulty if isinstance(node, Faulty) else str(node)


def _changed(meaning: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    table = meaning if isinstance(meaning, dict) else {}
    key = identifier(path[0])
    changed = table | {key: _changed(table.get(key), path[1:], value)}
    return {key: inner for key, inner in changed.items() if inner is not _ABSENT}


def _edited(
    text: str, file: str, path: Sequence[str], wanted: Any, edit: Callable[["_Draft"], list[Splice]]
) -> str:
    for _ in range(_MOST_ROUNDS + len(path)):
        node = read_text(text, file, Mistakes())
        if (_meaning(node) or {}) == wanted:
            return text
        if not isinstance(node, Table | Null):
            break
        draft = _Draft(text, node if isinstance(node, Table) else Table(node.span))
        text = draft.spliced(edit(draft))
    _refuse(file, f"{'.'.join(path)} is written in a way that cannot be changed safely")


class _Draft:
    """One round of an edit. A round that only frees the path from an alias is followed by another."""

    def __init__(self, text: str, table: Table) -> None:
        self._saved = text
        self._table = table
        self._page = Page(text, "")
        self._text = self._page.text
        self._root = outline(self._text)
        indents = re.search(r"^( *)[^\s#-].*:(?: *#.*)?\n(?: *(?:#.*)?\n)*\1( +)[^\s#]", self._text, re.M)
        self._step = len(indents[2]) if indents else 2

    def spliced(self, splices: list[Splice]) -> str:
        line_end = LINE_END.search(self._saved)
        newline = line_end[0] if line_end else "\n"
        fixes = [Fix(self._page.span(start, end), new.replace("\n", newline)) for start, end, new in splices]
        return with_fixes(self._saved, fixes)

    def setting(self, path: Sequence[str], value: Value) -> list[Splice]:
        if self._root is None or self._root.entries is None:
            lines = lines_of(_nested(path, value), 0, self._step)[1:] + "\n"
            if self._root:
                return [(self._root.start, self._root.end, lines.rstrip())]
            end = len(self._text)
            return [(end, end, "\n" * bool(self._text.rpartition("\n")[2]) + lines)]
        trail = self._trail(path)
        found, rest = trail[-1], path[len(trail) - 1 :]
        if freeing := self._freeing(trail, whole=not rest or found.entries is None, opened=bool(rest)):
            return freeing
        if rest and found.entries is not None:
            shared = self._table.at(*map(identifier, path[: len(trail)]))
            if len(rest) > 1 and isinstance(shared, Table):
                return self._adding(found, rest[0], _meaning(shared), len(trail))
            return self._adding(found, rest[0], _nested(rest[1:], value), len(trail))
        return self._replacing(trail[-2], found, _nested(rest, value))

    def deleting(self, path: Sequence[str]) -> list[Splice]:
        trail = self._trail(path)
        found, rest = trail[-1], path[len(trail) - 1 :]
        if freeing := self._freeing(trail, whole=not rest, opened=bool(rest)):
            return freeing
        if not rest:
            return self._removing(trail[:-1], found)
        if len(rest) > 1:
            shared = self._table.at(*map(identifier, path[: len(trail)]))
            return self._adding(found, rest[0], _meaning(shared or Null(Span(""))), len(trail))
        return self._unsharing(trail, path)

    def _trail(self, path: Sequence[str]) -> list[Part]:
        """The root, and the values along the path as far as they are written."""
        assert self._root
        trail = [self._root]
        for key in path:
            position = trail[-1].position_of(key)
            if position is None or trail[-1].entries is None:
                break
            trail.append(trail[-1].entries[position][1])
        return trail

    def _freeing(self, trail: list[Part], whole: bool, opened: bool) -> list[Splice]:
        """Write out the aliases of what is about to change, and one that the path leads through."""
        inside = list(trail[-1].walk()) if whole else []
        aliases = {alias for part in (*trail, *inside) for alias in part.aliases} - set(inside)
        if opened and trail[-1].repeats:
            aliases.add(trail[-1])
        return [(alias.start, alias.end, one_line(alias.value, True)) for alias in aliases]

    def _unsharing(self, trail: list[Part], path: Sequence[str]) -> list[Splice]:
        """The key comes from a merge key, which gives way to a copy of the other keys that it brings."""
        holder = trail[-1]
        merges = [value for key, value in holder.entries or () if key.text == MERGE]
        if not merges:
            return []
        if freeing := self._freeing([merges[0]], whole=True, opened=False):
            return freeing
        kept = {
            key: value
            for key, value in _meaning(self._table.table(*map(identifier, path[:-1]))).items()
            if key != identifier(path[-1]) and holder.position_of(key) is None
        }
        return self._replacing(holder, merges[0], kept) if kept else self._removing(trail, merges[0])

    def _adding(self, holder: Part, key: str, value: Value, depth: int) -> list[Splice]:
        if not holder.entries:
            return [(holder.end - 1, holder.end - 1, one_line({key: value})[1:-1])]
        last_key, last = holder.entries[-1]
        if not holder.is_block:
            return [(last.end, last.end, f", {one_line({key: value})[1:-1]}")]
        column = self._column(last_key.start)
        deeper_comments = re.compile(rf".*(?:\n {{{column + 1},}}#.*)*").match(self._text, last.end)
        assert deeper_comments
        spaced = isinstance(value, Mapping) and (
            self._blank_above(last_key.start) or (depth <= 2 and last.is_block)
        )
        end = deeper_comments.end()
        return [(end, end, "\n" * spaced + lines_of({key: value}, column, self._step))]

    def _replacing(self, holder: Part, old: Part, value: Value) -> list[Splice]:
        if not holder.is_block:
            return [(old.start, old.end, " " * (old.start == old.end) + one_line(value, True))]
        if old.is_block and old.items and isinstance(value, list | tuple) and value:
            return self._relisting(old.items, value)
        key = next(key for key, part in holder.entries or () if part is old)
        colon = self._text.find(":", key.end) + 1
        stays_in_brackets = old.items is not None and not old.is_block
        on_lines = takes_lines(value) and not stays_in_brackets
        if not (on_lines or old.is_block or old.start == old.end):
            return [(old.start, old.end, one_line(value))]
        # Of the comments, the one on the key's line stays.
        line_end = self._line_end(colon)
        before = self._text[colon:line_end] if old.start >= line_end else self._text[old.end : line_end]
        if old.end > line_end > old.start:
            before = self._text[old.end : self._line_end(old.end)] * (not old.is_block)
        if on_lines:
            new = before + lines_of(value, self._column(key.start) + self._step, self._step)
        else:
            new = f" {one_line(value)}{before}"
        return [(colon, self._line_end(old.end), new)]

    def _relisting(self, items: list[Part], values: Sequence[Value]) -> list[Splice]:
        """The items that stay at the start and at the end keep their lines."""
        old = [one_line(item.value) for item in items]
        new = [one_line(value) for value in values]
        first = _alike_at_the_start(old, new)
        last = _alike_at_the_start(old[first:][::-1], new[first:][::-1])
        gone, come = items[first : len(items) - last], new[first : len(new) - last]
        splices = [(item.start, item.end, text) for item, text in zip(gone, come, strict=False)]
        splices += [
            (self._line_start(item.start) - 1, self._line_end(item.end), "") for item in gone[len(come) :]
        ]
        above = first + len(gone)
        dash = self._text.rfind("-", 0, items[0].start)
        end = self._line_end(items[above - 1].end) if above else self._line_start(dash) - 1
        added = "".join(f"\n{' ' * self._column(dash)}- {text}" for text in come[len(gone) :])
        return [*splices, (end, end, added)]

    def _removing(self, trail: list[Part], old: Part) -> list[Splice]:
        holder = trail[-1]
        entries = holder.entries or []
        key = next(key for key, part in entries if part is old)
        if not holder.is_block:
            if after := re.compile(r"\s*, *").match(self._text, old.end):
                return [(key.start, after.end(), "")]
            before = re.search(r", *\Z", self._text[: key.start])
            return [(before.start() if before else key.start, old.end, "")]
        if len(entries) == 1 and len(trail) > 1:
            return self._replacing(trail[-2], holder, {})
        start, end = self._line_start(key.start), self._line_end(old.end)
        if not start:
            return [(0, min(end + 1, len(self._text)), "")]
        ends_a_group = old is entries[-1][1] or self._text.startswith("\n\n", end)
        return [(start - 1 - (ends_a_group and self._blank_above(start)), end, "")]

    def _line_start(self, index: int) -> int:
        return self._page.line_around(index)[0]

    def _line_end(self, index: int) -> int:
        return self._page.line_around(index)[1]

    def _column(self, index: int) -> int:
        return index - self._line_start(index)

    def _blank_above(self, index: int) -> bool:
        return self._text.endswith("\n\n", 0, self._line_start(index))


def _nested(path: Sequence[str], value: Value) -> Value:
    return {path[0]: _nested(path[1:], value)} if path else value


def _alike_at_the_start(old: list[str], new: list[str]) -> int:
    shorter = min(len(old), len(new))
    return next((at for at in range(shorter) if old[at] != new[at]), shorter)
