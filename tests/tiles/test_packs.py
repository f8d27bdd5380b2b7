import re
from typing import get_args

import pytest

from kfdsl import Game, load
from kfdsl.language.ast.abilities import Occasion, RuleChange, StandIn, Trigger, When
from kfdsl.language.ast.exchanges import Exchange
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import Lot, Manner
from kfdsl.language.ast.steps import Do
from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.packs.load import open_pack
from tests.games import CONSTRUCTS, combined, with_every_construct
from tests.invariants import EXPANSIONS
from tests.scenario_cases import play

BASE, HARBOUR = load("base"), load("harbour")


def new_tiles(rules):
    return [tile for tile in rules.tiles if tile.id not in BASE.tile_ids and tile.copy_of is None]


def parts_of(tiles):
    sides = [side for tile in tiles for side in (tile.front, tile.back) if side]
    sentences = [
        sentence for side in sides for sentence in (side.use, *side.score, *side.abilities) if sentence
    ]
    return [part for sentence in sentences for part in sentence.walk()]


def test_every_construct_trigger_manner_and_place_is_in_a_shipped_pack_or_a_test_pack():
    packs = [HARBOUR, with_every_construct(), combined(*EXPANSIONS), combined("open")]
    packs += [combined("long"), combined("mixed_ability"), combined("farmers_variant")]
    packs += [load(CONSTRUCTS.with_stem(name)) for name in ("auction", "village", "combinations", "dealings")]
    packs.append(load(CONSTRUCTS.with_stem("setbacks")))
    parts = [part for pack in packs for sentence in pack.sentences() for part in sentence.walk()]

    def of(sort):
        return [part for part in parts if isinstance(part, sort)]

    # A compiled pack has its routines written out, so no `do` is left in it.
    assert set(get_args(AnyConstruct)) - set(map(type, parts)) == {Do}
    assert {trigger.occasion for trigger in of(Trigger)} == set(Occasion)
    assert {lot.manner for lot in of(Lot)} == set(Manner)
    assert {exchange.where for exchange in of(Exchange)} == set(Where)


def test_harbour_uses_the_triggers_manners_and_places_that_the_base_game_lacks():
    parts = parts_of(new_tiles(HARBOUR))

    def of(sort):
        return [part for part in parts if isinstance(part, sort)]

    later = {Occasion.WIN_BID, Occasion.TAKE_THIS_CARGO, Occasion.VILLAGE_USE, Occasion.RIVAL_VILLAGE_USE}
    later |= {Occasion.OWN_USE, Occasion.BID, Occasion.PASS, Occasion.BUILD, Occasion.VILLAGE_UPGRADE}
    assert {trigger.occasion for trigger in of(Trigger)} == set(Occasion) - later
    assert {lot.manner for lot in of(Lot)} == set(Manner) - {Manner.DIFFERENT}
    assert any(lot.amount is None for lot in of(Lot))
    assert len({(type(exchange), exchange.where) for exchange in of(Exchange)}) == 6
    assert When.PAYING in of(StandIn)[0].whens
    assert {change.sign for change in of(RuleChange)} == {"=", "+="}


def test_harbour_is_a_whole_expansion_with_a_new_piece():
    assert len(new_tiles(HARBOUR)) >= 16
    assert [kind.id for kind in HARBOUR.pieces.kinds[len(BASE.pieces.kinds) :]] == ["fish"]


@pytest.mark.parametrize("name", ["harbour", "long"])
def test_every_new_tile_is_in_a_scenario(name):
    pack = open_pack(name)
    words = set(re.findall(r"\w+", (pack.path / "tests.yaml").read_text("utf-8")))
    assert {tile.id for tile in new_tiles(pack.ruleset)} - words == set()


@pytest.mark.parametrize(
    ("packs", "seasons"),
    [
        (["quick"], "spring autumn winter"),
        (["long"], "spring summer harvest autumn winter"),
        (["harbour", "quick"], "spring autumn winter"),
        (["quick", "long"], "spring harvest autumn winter"),
    ],
)
def test_the_seasons_of_a_variant(packs, seasons):
    assert [season.id for season in load({"extends": packs}).seasons] == seasons.split()


def test_open_shows_the_screens_and_not_the_hands():
    given = {"players": [{"name": "Ann"}, {"name": "Bob", "screen": "2 red", "hand": ["scholar"]}]}
    for pack, seen in (("open", 2), ("base", 0)):
        bob = play(load(pack), given, "Ann is next").view(0).table.players[1]
        assert (sum(bob.screen), bob.hand) == (seen, ())


def test_the_boats_are_drawn_in_base_and_fixed_in_tabletop():
    for pack, fleets in (("base", range(5, 21)), ("tabletop", [1])):
        rules = load(pack)
        assert len({Game(rules, 3, seed).table.boats for seed in range(20)}) in fleets
