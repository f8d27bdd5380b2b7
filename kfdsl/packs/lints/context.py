"""What every lint works from: the pack, what can happen in its games, and where things are written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.tile_filters import Tagged
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.packs.lints.supply import Supply
from kfdsl.packs.lints.timeline import Timeline
from kfdsl.packs.load import Pack
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.yamlio.nodes import MapNode


@dataclass(frozen=True, slots=True)
class Finding:
    """Any of the tiles can allow the warning."""

    warning: Diagnostic
    tiles: Sequence[Tile]


class LintContext:
    def __init__(self, pack: Pack, rules: Ruleset) -> None:
        self.pack = pack
        self.rules = rules
        self.tiles = [tile for tile in rules.tiles if tile.copy_of is None]
        self.timeline = Timeline(rules)
        self.in_play = [tile for tile in self.tiles if self.timeline.arrival(tile) is not None]
        self.supply = Supply(rules, self.in_play)
        self._own_files = set(map(str, pack.own_files))
        self._inherited_files = set(map(str, pack.files)) - self._own_files

    def finding(
        self,
        code: str,
        message: str,
        span: Span,
        help: str,
        tiles: Sequence[Tile],
        related: tuple[tuple[Span, str], ...] = (),
    ) -> Finding:
        return Finding(Diagnostic(code, message, span, help, "warning", related), tiles)

    def place(self, tile: Tile, *field: str) -> Span:
        """Where the field's value is written, or the key of a map, or else the nearest key above it."""
        table, key = self.pack.content.map_at("tiles"), tile.id
        for inner in field:
            if not table.map_at(key).has(inner):
                break
            table, key = table.map_at(key), inner
        return table.written[key].span if isinstance(table[key], MapNode) else table[key].span

    def is_own(self, span: Span) -> bool:
        return span.file not in self._inherited_files

    def own_place(self, tile: Tile, *fields: tuple[str, ...]) -> Span | None:
        """The first of these fields that a setting changes, or else that the pack does not inherit."""
        own = filter(self.is_own, (self.place(tile, *field) for field in fields))
        return min(own, key=lambda span: span.file in self._own_files, default=None)

    def blame(self, tile: Tile, *fields: tuple[str, ...]) -> Span:
        return self.own_place(tile, *fields) or self.place(tile, *fields[0])

    @cached_property
    def constructs(self) -> list[Construct]:
        """Every part of every sentence."""
        sentences = {id(each): each for each in self.rules.sentences(self.tiles)}
        return [part for sentence in sentences.values() for part in sentence.walk()]

    def is_counted(self, tile: Tile) -> bool:
        """Whether some sentence asks for one of its tags, other than its deck."""
        own = tile.tags & ~(1 << tile.deck)
        return any(isinstance(part, Tagged) and own >> part.tag & 1 for part in self.constructs)


def sides(tile: Tile) -> Iterator[tuple[tuple[str, ...], Side]]:
    """Each side, after the keys that lead to its fields."""
    yield (), tile.front
    if tile.back:
        yield ("upgraded",), tile.back
