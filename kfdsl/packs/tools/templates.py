"""A first tile, made from whatever pieces and decks the game has."""

from itertools import combinations, count

from kfdsl.language.ruleset import Deck, Ruleset
from kfdsl.model.hexes import edge_mask
from kfdsl.model.sorts import Sort
from kfdsl.packs.lints.analysis.timeline import Timeline
from kfdsl.packs.lints.repeats import outline_of
from kfdsl.yamlio.writing import Value


def first_deck(rules: Ruleset) -> Deck:
    """The deck that is offered soonest."""
    course = Timeline(rules)
    offered = [(at, tile.deck) for tile in rules.tiles if (at := course.offered(tile)) is not None]
    return rules.decks[min(offered)[1] if offered else rules.roles.home]


def sample_tile(rules: Ruleset, deck: Deck) -> dict[str, Value]:
    """A tile with the fields that can take effect in the deck, and edges or a score that are new there."""
    course, resource = Timeline(rules), _resource(rules)
    others = [tile for tile in rules.tiles if tile.deck == deck.index]
    if deck.sort is not Sort.TILE:
        scores = {line.fixed_points for tile in others for line in tile.front.score}
        price: dict[str, Value] = (
            {"cost": f"2 {resource}"} if resource and deck.sort is Sort.ATTACHMENT else {}
        )
        return {
            "deck": deck.id,
            **price,
            "score": next(points for points in count(3) if points not in scores),
        }
    taken = {outline_of(tile.roads, tile.water) for tile in others}
    choices = (list(roads) for many in (3, 2, 4, 1, 5, 6) for roads in combinations(range(1, 7), many))
    roads = next((roads for roads in choices if outline_of(edge_mask(roads), 0) not in taken), [1])
    fields: dict[str, Value] = {"deck": deck.id, "roads": roads}
    if not (resource and others and not any(map(course.is_too_late_to_upgrade, others))):
        return fields | {"score": 3}
    upgraded: Value = {"cost": f"2 {resource}", "use": f"produce 3 {resource}", "score": 3}
    return fields | {"use": f"produce 2 {resource}", "upgraded": upgraded}


def _resource(rules: Ruleset) -> str | None:
    kinds = rules.pieces.carted
    return rules.pieces.kinds[kinds[-1]].id if kinds else None
