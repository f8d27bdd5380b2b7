"""Every sentence of a pack, with the keys under which it is written."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.named_rules import RULES
from kfdsl.text.tiles import side_fields

Keys = tuple[str, ...]


class Written(NamedTuple):
    """A sentence with its `keys`, from the tile or else from the top of the pack. A step has none."""

    sentence: AnyConstruct
    tile: Tile | None
    keys: Keys

    @property
    def subject(self) -> str:
        """What a message calls its owner."""
        return f'"{self.tile.id if self.tile else self.keys[-1]}"' if self.keys else "this step"


def written_in(rules: Ruleset, tiles: Sequence[Tile]) -> Iterator[Written]:
    """What an upgraded side inherits comes only once, and so does a step that is run several times."""
    for keys, sentence in _of_the_pack(rules):
        yield Written(sentence, None, keys)
    for step in dict.fromkeys(rules.steps):
        yield Written(step, None, ())
    for tile in tiles:
        for keys, sentence in _of_a_tile(rules, tile):
            yield Written(sentence, tile, keys)


def _of_the_pack(rules: Ruleset) -> Iterator[tuple[Keys, AnyConstruct]]:
    for section, named in (("rules", RULES.values()), ("numbers", rules.numbers)):
        yield from (((section, one.id), rules.rules[one.index]) for one in named if one.index in rules.rules)
    yield from ((("abilities", id), ability) for id, ability in rules.abilities.items())
    yield from ((("score", id), line) for id, line in rules.score.items())
    yield from ((("tiebreak",), measure) for measure in rules.tiebreak)
    yield from ((("goal",), goal) for goal in rules.goals)


def _of_a_tile(rules: Ruleset, tile: Tile) -> Iterator[tuple[Keys, AnyConstruct]]:
    front = list(_of_a_side(tile.front))
    yield from front
    back = _of_a_side(tile.back) if tile.back else ()
    yield from ((("upgraded", *keys), one) for keys, one in back if (keys, one) not in front)
    if tile.cost:
        yield ("upgraded", "cost") if tile.back else ("cost",), tile.cost
    if tile.fits:
        yield ("fits",), tile.fits
    yield from (
        (("rules", id), tile.rules[one.index]) for id, one in RULES.items() if one.index in tile.rules
    )
    yield from ((("cargo", rules.seasons[season].id), load) for season, load in tile.cargo.items())


def _of_a_side(side: Side) -> Iterator[tuple[Keys, AnyConstruct]]:
    yield from (((key,), one) for key, sentences in side_fields(side).items() for one in sentences)
    yield from ((("numbers", rule.id), value) for rule, value in side.numbers)
