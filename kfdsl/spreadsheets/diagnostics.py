"""The mistakes of a pack after an import, moved from its YAML to the cells that they came from."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from kfdsl.packs.compile.missing_parent import missing_parent
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import UpgradedForm
from kfdsl.spreadsheets.notation import cell_text
from kfdsl.spreadsheets.rows import TileRow
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.support.spelling import counted
from kfdsl.yamlio.nodes import MapNode, texts_in

_LONGEST_QUOTE = 100
# A sheet holds only tiles. What else they name must be in the pack, in a line such as these.
_DECLARATIONS = {
    "unknown-piece": ("piece", "pieces: {NAME: {family: FAMILY, count: 24}}"),
    "unknown-param": ("param", "params: {NAME: 2}"),
    "unknown-deck": ("deck", "decks: {NAME: {}}"),
}


class InCells:
    """A pack's mistakes, placed in the `rows` that changed its tiles. `texts` are its unsaved files."""

    def __init__(self, pack: Pack, rows: Mapping[str, TileRow], texts: Mapping[Path, str]) -> None:
        self._pack, self._rows = pack, rows
        self._unsaved = {str(file) for file in texts}
        self._spans: dict[tuple[str, int], list[tuple[Span, Address]]] = {}
        tiles = pack.content.map_at("tiles")
        for id in filter(tiles.has, rows):
            self._note(tiles.written[id].span, (id,))
            self._note_all(tiles.map_at(id), (id,))

    @cached_property
    def missing_parents(self) -> dict[str, list[Diagnostic]]:
        """The mistakes that each shipped pack would mend, if it were extended."""
        found: dict[str, list[Diagnostic]] = {}
        for diagnostic in self._pack.diagnostics:
            if parent := missing_parent(diagnostic, self._pack.content):
                found.setdefault(parent, []).append(diagnostic)
        return found

    @property
    def certain_repairs(self) -> int:
        certain = (each for each in self._pack.diagnostics if each.fix and each.fix.certain)
        return sum(bool(self._address(each.span)[1:]) for each in certain)

    def diagnostics(self) -> Iterator[Diagnostic]:
        """Every error, and the warnings about these rows. A missing parent is told once."""
        repeated = {each for mistakes in self.missing_parents.values() for each in mistakes[1:]}
        for diagnostic in (each for each in self._pack.diagnostics if each not in repeated):
            spans = (diagnostic.span, *(span for span, _ in diagnostic.related))
            if diagnostic.severity == "error" or any(map(self._address, spans)):
                yield replace(
                    diagnostic,
                    span=self._place(diagnostic.span, _missing_key(diagnostic)),
                    help="\n".join(self._help(diagnostic)),
                    related=tuple((self._place(span), remark) for span, remark in diagnostic.related),
                    fix=None,
                )

    def _note_all(self, mapping: MapNode, address: Address) -> None:
        for key, node in mapping.items():
            self._note(mapping.written[key].span, (*address, key))
            if isinstance(node, MapNode):
                self._note_all(node, (*address, key))
            else:
                for span in (node.span, *(text.span for text in texts_in(node))):
                    self._note(span, (*address, key))

    def _note(self, span: Span, address: Address) -> None:
        for line in range(span.line, span.end_line + 1):
            self._spans.setdefault((span.file, line), []).append((span, address))

    def _address(self, place: Span) -> Address:
        """The tile and the keys at this place, if it is in the tile of a row."""
        for span, address in reversed(self._spans.get((place.file, place.line), ())):
            if (span.line, span.column) <= (place.line, place.column) <= (span.end_line, span.end_column):
                return address
        return ()

    def _place(self, span: Span, inside: Address = ()) -> Span:
        if address := self._address(span):
            return self._rows[address[0]].place((*address[1:], *inside))
        # The lines of the new text are not those of the file.
        return Span(f"{span.file}, as the import would leave it") if span.file in self._unsaved else span

    def _help(self, diagnostic: Diagnostic) -> Iterator[str]:
        address = self._address(diagnostic.span)
        values = self._rows[address[0]].values if address else {}
        for column, value in values.items():
            if column.path == address[1:]:
                text = " / ".join(cell_text(value, column.kind).splitlines())
                yield f"the cell says: {text[:_LONGEST_QUOTE]}{'...' * (len(text) > _LONGEST_QUOTE)}"
        if diagnostic.code == "unknown-key" and address[1:] and address[1] in UpgradedForm.key_names():
            yield f'if it is for the upgrade, call this column "upgraded.{address[1]}"'
            yield from diagnostic.help.splitlines()[1:]
        elif address and (key := _missing_key(diagnostic)):
            yield f'fill in a column "{".".join((*address[1:], *key))}": {diagnostic.help}'
        elif diagnostic.help:
            yield diagnostic.help
        name = re.search(r'"(\w+)"', diagnostic.message)
        if parent := missing_parent(diagnostic, self._pack.content):
            if others := len(self.missing_parents[parent]) - 1:
                yield f'"extends: {parent}" mends {counted(others, "more mistake")} too'
            else:
                yield f'the line for that is "extends: {parent}", or a list of packs'
        elif name and diagnostic.code in _DECLARATIONS and not (diagnostic.fix and diagnostic.fix.certain):
            yield self._how_to_declare(name[1], *_DECLARATIONS[diagnostic.code])

    def _how_to_declare(self, name: str, noun: str, line: str) -> str:
        file, line = self._pack.own_files[0], line.replace("NAME", name)
        families = self._pack.content.map_at("families")
        goods = next((family for family in families if families.at(family, "kept") == "tiles"), None)
        line = line.replace("family: FAMILY, ", f"family: {goods}, " if goods else "")
        if file.exists():
            return f'if it is a new {noun}, first add it to the pack, in the studio or as "{line}"'
        return f'if it is a new {noun}, first start {file.name} with the lines "extends: base" and "{line}"'


def _missing_key(diagnostic: Diagnostic) -> Address:
    """The key that a missing-key error asks for, so that it can be shown at that key's own cell."""
    return (
        tuple(re.findall(r'needs "(\w+)"$', diagnostic.message)) if diagnostic.code == "missing-key" else ()
    )
