"""What every lint works from: the pack, what can happen in its games, and where things are written."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.footprint import FromDeck
from kfdsl.language.ast.scores import PerUnfinished
from kfdsl.language.ast.tile_filters import IsTile, Tagged
from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.sorts import Sort
from kfdsl.packs.lints.analysis.sentences import Written, written_in
from kfdsl.packs.lints.analysis.supply import Supply
from kfdsl.packs.lints.analysis.timeline import Timeline
from kfdsl.packs.load import Pack
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.wording.usual_spelling import as_written
from kfdsl.yamlio.nodes import MapNode, texts_in


class LintFinding(NamedTuple):
    """A warning, with the tiles of which any can allow it."""

    warning: Diagnostic
    tiles: Sequence[Tile]


def finding(
    code: str, message: str, span: Span, help: str, tiles: Sequence[Tile], *related: tuple[Span, str]
) -> LintFinding:
    return LintFinding(Diagnostic(code, message, span, help, "warning", related), tiles)


class LintContext:
    def __init__(self, pack: Pack, rules: Ruleset) -> None:
        self.pack = pack
        self.rules = rules
        self.tiles = rules.originals()
        self.timeline = Timeline(rules)
        self.in_play = [tile for tile in self.tiles if self.timeline.arrival(tile) is not None]
        self.supply = Supply(rules, self.in_play)
        self._own_files = set(map(str, pack.own_files))
        self._inherited_files = set(map(str, pack.files)) - self._own_files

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
    def sentences(self) -> list[Written]:
        return list(written_in(self.rules, self.tiles))

    @cached_property
    def own_sentences(self) -> list[Written]:
        """The sentences that the pack does not inherit, and all steps, whose places are slow to find."""
        return [each for each in self.sentences if not each.keys or self.is_own(self.place_of(each))]

    def place_of(self, written: Written) -> Span:
        if written.tile:
            return self.place(written.tile, *written.keys)
        node = self.pack.content.at(*written.keys) if written.keys else None
        return node.span if node else self.place_of_step(written.sentence)

    def place_of_step(self, step: Construct) -> Span:
        """Where a step is written. Of several that say the same, one that the pack does not inherit."""
        spans = [text.span for text, compiled in self._steps if compiled == step]
        return next(filter(self.is_own, spans), spans[0])

    def texts_of(self, written: Written) -> list[LocatedText]:
        """A sentence's text, with those of the other sentences in the same list."""
        if not written.keys:
            return [text for text, compiled in self._steps if compiled == written.sentence]
        node = self.pack.content.at(*(("tiles", written.tile.id) if written.tile else ()), *written.keys)
        return list(texts_in(node)) if node else []

    def quoted(self, part: AnyConstruct) -> str:
        """A part of a sentence, as the designer spelt it."""
        holders = (each for each in self.sentences if any(one is part for one in each.sentence.walk()))
        return as_written(part, (text for each in holders for text in self.texts_of(each)))

    @cached_property
    def _steps(self) -> list[tuple[LocatedText, Construct | None]]:
        """A compiled step does not know its text, so the texts are read again."""
        content, sentences = self.pack.content, Sentences(self.pack.vocabulary, [])
        lists = [content["setup"], *content.map_at("routines").values(), *content.map_at("seasons").values()]
        return [(text, sentences.step(text)) for listed in lists for text in texts_in(listed)]

    def about(self, written: Written, code: str, message: str, help: str) -> LintFinding:
        """A finding about a sentence. Any tile can allow one about a sentence of the pack's own."""
        tiles = [written.tile] if written.tile else self.tiles
        return finding(code, message, self.place_of(written), help, tiles)

    @cached_property
    def constructs(self) -> list[Construct]:
        """Every part of every sentence."""
        sentences = {id(each): each for each in self.rules.sentences(self.tiles)}
        return [part for sentence in sentences.values() for part in sentence.walk()]

    def is_counted(self, tile: Tile) -> bool:
        """Whether some sentence asks for it by its id, or by a tag other than the deck of a tile."""
        own = tile.tags & ~(1 << tile.deck) if tile.sort is Sort.TILE else tile.tags
        return tile.id in self.named_tiles or any(
            own >> part.tag & 1 if isinstance(part, Tagged) else part.deck == tile.deck
            for part in self._askers
        )

    @cached_property
    def _askers(self) -> list[Tagged | PerUnfinished | FromDeck]:
        prices = [cost for part in self.constructs for cost in part.own.costs if isinstance(cost, FromDeck)]
        return [*(part for part in self.constructs if isinstance(part, Tagged | PerUnfinished)), *prices]

    @cached_property
    def named_tiles(self) -> set[str]:
        return {part.id for part in self.constructs if isinstance(part, IsTile)}


def sides(tile: Tile) -> Iterator[tuple[tuple[str, ...], Side]]:
    """Each side, after the keys that lead to its fields."""
    yield (), tile.front
    if tile.back:
        yield ("upgraded",), tile.back
