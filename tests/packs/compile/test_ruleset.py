import json
import re

import pytest

from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import load, open_pack
from kfdsl.packs.tools.export import resolved
from tests.folders import CASES

EVERY_KEY = {
    "extends": "base",
    "note": "null",
    "players": [1, 3],
    "params": {"debt": -2},
    "families": {"animal": {"kept": "tiles"}, "unborn": {}},
    "pieces": {"sheep": {"family": "animal", "count": 5, "returns": "bag", "color": "#A0f", "icon": "coin"}},
    "tiles": {
        "Młyn wodny": {
            "deck": "harvest",
            "tags": "mill, big",
            "copies": 2,
            "other_face": "pen",
            "note": "a: b",
        },
        "pen": {
            "deck": "harvest",
            "tags": ["big", "fenced"],
            "players": [3],
            "use": "produce 1 sheep",
            "score": ["debt", "1 per sheep"],
            "rules": {"use.times": 1, "bid.recolour": "none"},
            "upgraded": {"cost": "none", "use": "none"},
            "allow": "twin-tiles",
            "art": "art\\pen.png",
        },
    },
    "tiebreak": ["count(gold)", 1],
    "goal": [20, "count(gold) > 1"],
}


@pytest.fixture(scope="module")
def farm():
    return load(EVERY_KEY)


def tile(ruleset, id):
    return ruleset.tiles[ruleset.tile_ids[id]]


@pytest.mark.parametrize(
    "pack", [*shipped_packs(), CASES / "language.yaml", EVERY_KEY], ids=lambda p: str(p)[-12:]
)
def test_a_resolved_pack_loads_again_as_the_same_game(pack, write):
    first = load(pack)
    again = load(write(json.dumps(resolved(first)), "resolved.json"))
    assert "extends" not in resolved(first)
    for field in first.__dataclass_fields__:
        assert getattr(again, field) == getattr(first, field), field


def test_copies_follow_their_original_and_pair_up_face_by_face(farm):
    faces = {each.id: farm.tiles[each.other_face].id for each in farm.tiles[-4:]}
    assert faces == {
        "młyn_wodny": "pen",
        "młyn_wodny_2": "pen_2",
        "pen": "młyn_wodny",
        "pen_2": "młyn_wodny_2",
    }
    assert tile(farm, "pen_2").copy_of == tile(farm, "pen").index
    assert [each.index for each in farm.tiles] == list(range(len(farm.tiles)))


def test_a_name_comes_from_the_id(farm):
    assert tile(farm, "młyn_wodny_2").name == "Młyn wodny"


def test_an_upgraded_side_inherits_unless_it_says_none(farm):
    pen = tile(farm, "pen")
    assert pen.front.use is not None
    assert (pen.back.use, pen.cost, pen.back.score) == (None, None, pen.front.score)


def test_a_deck_counts_as_a_tag(farm):
    tags = {tag for index, tag in enumerate(farm.tags) if tile(farm, "pen").tags >> index & 1}
    assert tags == {"harvest", "big", "fenced"}


def test_a_piece_draws_as_its_family_and_returns_whence_it_came(farm):
    pools = {kind.id: (kind.blind, kind.returns_blind) for kind in farm.pieces.kinds}
    assert [pools[id] for id in ("red", "green", "sheep")] == [(True, True), (False, False), (False, True)]


def test_a_boat_that_moves_to_another_deck_loses_its_cargo():
    assert tile(load("base", ["flipper.deck=summer"]), "flipper").cargo == {}


def test_a_deck_near_another_is_new_if_a_step_deals_from_it():
    pack = {"extends": "base", "tiles": {"kiln": {"deck": "late summer"}}}
    (near,) = open_pack(pack).diagnostics
    assert (near.code, near.fix.certain) == ("unknown-deck", False)
    assert load(pack | {"seasons": {"summer": ["offer 1 from late_summer"]}}).decks[-1].id == "late_summer"


@pytest.mark.parametrize(("value", "is_open"), [(True, True), ("TRUE", True), (False, False), (None, False)])
def test_the_vocabulary_knows_whether_screens_are_open(value, is_open):
    assert open_pack({"extends": "base", "rules": {"screen.open": value}}).vocabulary.open_screens is is_open


def test_a_pack_with_mistakes_still_has_its_vocabulary():
    pack = open_pack(
        {"extends": "base", "pieces": {"clay": {"count": "lots"}}, "change": {"well": {"use": "x"}}}
    )
    assert pack.ruleset is None
    assert {"clay", "wood"} <= set(pack.vocabulary.pieces.names)


def test_a_param_can_count_pieces_and_copies():
    pack = {
        "extends": "base",
        "params": {"stock": 3},
        "pieces": {"clay": {"family": "resource", "count": "stock"}},
        "tiles": {"kiln": {"deck": "summer", "copies": "Stock"}},
    }
    shown = resolved(load(pack, ["stock=5"]))
    assert (shown["pieces"]["clay"]["count"], shown["tiles"]["kiln"]["copies"]) == (5, 5)


def test_the_files_of_base_survive_renaming_word_for_word(write):
    """But for the decks of homes and boats, whose names are also words of the language."""
    base = open_pack("base")
    names = [name for key in ("tiles", "pieces", "families", "decks") for name in base.content.map_at(key)]
    word = re.compile(rf"\b(?=({'|'.join(set(names) - {'home', 'boat'})})s?\b)")
    for file in base.files:
        write(word.sub("new_", file.read_text("utf-8")), f"renamed/{file.name}")
    assert [tile.id for tile in load("renamed").tiles] == [f"new_{tile.id}" for tile in base.ruleset.tiles]
