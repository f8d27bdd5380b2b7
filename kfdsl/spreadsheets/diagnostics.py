"""The mistakes of a pack after an import, moved from its YAML to the cells that they came from."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from kfdsl.packs.addresses import Addresses
from kfdsl.packs.compile.missing_parent import missing_parent
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import UpgradedForm
from kfdsl.spreadsheets.rows import TileRow
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.support.spelling import counted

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
        self._pack, self._rows, self._addresses = pack, rows, Addresses(pack.content)
        self._unsaved = {str(file) for file in texts}
        self.missing_parents: dict[str, list[Diagnostic]] = {}  # what each shipped pack would mend
        for diagnostic in self._pack.diagnostics:
            if parent := missing_parent(diagnostic, self._pack.content):
                self.missing_parents.setdefault(parent, []).append(diagnostic)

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

    def _address(self, place: Span) -> Address:
        """The tile and the keys at this place, if it is in the tile of a row."""
        address = self._addresses.of(place)
        return address[1:] if address[1:] and address[0] == "tiles" and address[1] in self._rows else ()

    def _place(self, span: Span, inside: Address = ()) -> Span:
        if address := self._address(span):
            return self._rows[address[0]].place((*address[1:], *inside))
        # The lines of the new text are not those of the file.
        return Span(f"{span.file}, as the import would leave it") if span.file in self._unsaved else span

    def _help(self, diagnostic: Diagnostic) -> Iterator[str]:
        address = self._address(diagnostic.span)
        if address and (text := self._rows[address[0]].text(address[1:])):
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
            mistakes = counted(len(self.missing_parents[parent]), "mistake")
            yield f'"extends: {parent}" mends {mistakes} of this kind'
        elif name and diagnostic.code in _DECLARATIONS and not diagnostic.meanings:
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
    asked = re.search(r'needs "(\w+)"$', diagnostic.message)
    return (asked[1],) if asked and diagnostic.code == "missing-key" else ()
