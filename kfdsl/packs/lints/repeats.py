"""What is written twice, or written for nothing."""

from collections.abc import Hashable, Iterator

from kfdsl.language.ast.expressions import Param
from kfdsl.language.canonical import canonical
from kfdsl.language.ruleset import Tile
from kfdsl.language.vocabulary import find
from kfdsl.model.hexes import turned
from kfdsl.packs.lints.context import LintContext, LintFinding, finding
from kfdsl.support.spelling import guess_or, identifier


def twin_tiles(context: LintContext) -> Iterator[LintFinding]:
    """Homes and turn-order tiles differ by their order, whatever they show."""
    roles = context.rules.roles
    firsts: dict[Hashable, Tile] = {}
    for tile in (tile for tile in context.tiles if tile.deck not in (roles.home, roles.turn_order)):
        first = firsts.setdefault((_in_play_terms(tile), tile.id in context.named_tiles and tile.id), tile)
        if first is not tile:
            keys = "use", "score", "ability", "upgraded.cost", "cost", "numbers", "roads", "water", "deck"
            changed = [tuple(key.split(".")) for key in keys]
            blamed = context.own_place(tile, (), *changed) or context.own_place(first, (), *changed)
            twin, other = (
                (first, tile) if blamed and not context.own_place(tile, (), *changed) else (tile, first)
            )
            message = f'"{twin.id}" is the same as "{other.id}" in all but its name'
            help = f'change something, or delete it and give "{other.id}" more "copies"'
            related = context.place(other), "its twin is here"
            yield finding("twin-tiles", message, blamed or context.place(tile), help, [tile, first], related)


def _params_in_counts(context: LintContext) -> Iterator[str]:
    params = {name: name for name in context.rules.params}
    for section, key in (("tiles", "copies"), ("pieces", "count")):
        entries = context.pack.content.map_at(section)
        for id in entries:
            if isinstance(text := entries.map_at(id).get(key), str) and (
                name := find(identifier(text), params)
            ):
                yield name


def unused_params(context: LintContext) -> Iterator[LintFinding]:
    params = context.pack.content.map_at("params")
    used = {part.name for part in context.constructs if isinstance(part, Param)}
    used.update(_params_in_counts(context))
    for name in context.rules.params:
        span = params.written[name].span
        if name not in used and context.is_own(span):
            help = guess_or(name, sorted(used), "write it in a sentence in place of a number, or delete it")
            yield finding("unused-param", f'no sentence uses the param "{name}"', span, help, context.tiles)


def outline_of(roads: int, water: int) -> tuple[int, int]:
    """A key for a tile's edges, which is the same however the tile is turned."""
    return min((turned(roads, turn), turned(water, turn)) for turn in range(6))


def _in_play_terms(tile: Tile) -> Hashable:
    cost = tile.cost and tuple(sorted(canonical(lot) for lot in tile.cost.lots))
    sides = tuple((side.use, side.score, side.abilities, frozenset(side.numbers)) for side in tile.sides)
    does = sides, cost, frozenset(tile.rules.items()), frozenset(tile.cargo.items())
    where = tile.fits, tile.instead_of
    return tile.deck, tile.tags, tile.players, outline_of(tile.roads, tile.water), does, where
