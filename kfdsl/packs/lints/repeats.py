"""What is written twice, or written for nothing."""

from collections.abc import Hashable, Iterator

from kfdsl.language.ast.expressions import Param
from kfdsl.language.ruleset import Tile
from kfdsl.language.vocabulary import find
from kfdsl.model.hexes import turned
from kfdsl.packs.lints.context import Finding, Survey
from kfdsl.support.spelling import closest, identifier


def twin_tiles(survey: Survey) -> Iterator[Finding]:
    """Homes and turn-order tiles differ by their order, whatever they show."""
    roles = survey.rules.roles
    firsts: dict[Hashable, Tile] = {}
    for tile in (tile for tile in survey.tiles if tile.deck not in (roles.home, roles.turn_order)):
        first = firsts.setdefault(_in_play_terms(tile), tile)
        if first is not tile:
            changed = [
                ("use",),
                ("score",),
                ("ability",),
                ("upgraded", "cost"),
                ("roads",),
                ("water",),
                ("deck",),
            ]
            blamed = survey.own_place(tile, (), *changed) or survey.own_place(first, (), *changed)
            twin, other = (
                (first, tile) if blamed and not survey.own_place(tile, (), *changed) else (tile, first)
            )
            message = f'"{twin.id}" is the same as "{other.id}" in all but its name'
            help = f'change something, or delete it and give "{other.id}" more "copies"'
            related = ((survey.place(other), "its twin is here"),)
            yield survey.finding(
                "twin-tiles", message, blamed or survey.place(tile), help, [tile, first], related
            )


def _params_in_counts(survey: Survey) -> Iterator[str]:
    params = {name: name for name in survey.rules.params}
    for section, key in (("tiles", "copies"), ("pieces", "count")):
        entries = survey.pack.content.map_at(section)
        for id in entries:
            if isinstance(text := entries.map_at(id).get(key), str) and (
                name := find(identifier(text), params)
            ):
                yield name


def unused_params(survey: Survey) -> Iterator[Finding]:
    params = survey.pack.content.map_at("params")
    used = {part.name for part in survey.constructs if isinstance(part, Param)}
    used.update(_params_in_counts(survey))
    for name in survey.rules.params:
        span = params.written[name].span
        if name not in used and survey.is_own(span):
            guess = closest(name, sorted(used))
            help = (
                f'did you mean "{guess}"?'
                if guess
                else "write it in a sentence in place of a number, or delete it"
            )
            yield survey.finding(
                "unused-param", f'no sentence uses the param "{name}"', span, help, survey.tiles
            )


def outline_of(roads: int, water: int) -> tuple[int, int]:
    """The same for edges that differ only by a turn."""
    return min((turned(roads, turn), turned(water, turn)) for turn in range(6))


def _in_play_terms(tile: Tile) -> Hashable:
    cost = tile.cost and tuple(sorted(lot.text() for lot in tile.cost.lots))
    does = tile.front, tile.back, cost, frozenset(tile.rules.items()), frozenset(tile.cargo.items())
    return tile.deck, tile.tags, tile.players, outline_of(tile.roads, tile.water), does
