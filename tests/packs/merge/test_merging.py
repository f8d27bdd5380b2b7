from itertools import permutations
from pathlib import Path

import pytest

from kfdsl import Game
from kfdsl.packs.load import load, open_pack
from kfdsl.packs.tools.export import resolved
from kfdsl.support.diagnostics import PackError

STEPS = ["offer 4 from spring", "take turns", "settle the bids", "build"]


def variant(*settings, **keys):
    return resolved(load({"extends": "base", **keys}, settings))


def codes(pack, *settings):
    return [diagnostic.code for diagnostic in open_pack(pack, settings).diagnostics]


def test_a_change_patches_only_the_fields_named_at_any_depth():
    before = variant()["tiles"]["key_mine"]
    after = variant(change={"key_mine": {"roads": [6], "upgraded": {"score": 9}}})["tiles"]["key_mine"]
    assert after == before | {"roads": [6], "upgraded": before["upgraded"] | {"score": 9}}


def test_null_drops_a_key():
    pack = variant(
        change={"key_mine": {"upgraded": None}}, abilities={"wild_gold": None}, tiles={"well": None}
    )
    assert "upgraded" not in pack["tiles"]["key_mine"]
    assert list(pack["abilities"]) == ["wild_marker"]
    assert "well" not in pack["tiles"]


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"seasons": {"sumer": None}}, "nothing-to-drop"),
        ({"score": {"spare": None}}, "nothing-to-drop"),
        ({"rules": {"bid.loser": None}}, "unknown-rule"),
        ({"change": {"well": {"scroe": None}}}, "unknown-key"),
        ({"change": {"wel": None}}, "unknown-tile"),
        ({"change": {"flipper": {"cargo": {"sumer": None}}}}, "unknown-season"),
    ],
)
def test_a_null_by_a_misspelt_name_is_not_silent(keys, code):
    assert codes({"extends": "base", **keys}) == [code]


@pytest.mark.parametrize(
    ("name", "help"), [("minimum bid", "rules:\nbid.min  # "), ("auction", " bid.raise, ")]
)
def test_a_rule_that_is_far_from_any_name_still_gets_a_way_out(name, help):
    with pytest.raises(PackError) as refused:
        load({"extends": "base", "rules": {name: 2}})
    assert help in refused.value.diagnostics[0].help


@pytest.mark.parametrize("face", ["boat_1a", "boat_1b"])
def test_removing_either_face_removes_both(face):
    assert set(variant()["tiles"]) - set(variant(remove=[face])["tiles"]) == {"boat_1a", "boat_1b"}


def test_a_tile_that_is_removed_and_written_anew_keeps_nothing():
    tile = variant(remove=["well"], tiles={"well": {"deck": "spring"}})["tiles"]["well"]
    assert tile == {"name": "Well", "deck": "spring"}


def test_seasons_are_added_dropped_and_reordered():
    assert list(variant(seasons={"thaw": STEPS, "summer": None})["seasons"]) == [
        "spring",
        "autumn",
        "winter",
        "thaw",
    ]
    order = ["thaw", "summer", "spring", "autumn", "winter"]
    pack = variant(seasons={"thaw": STEPS}, season_order=order)
    assert list(pack["seasons"]) == order
    assert pack["tiles"]["flipper"]["cargo"] == variant()["tiles"]["flipper"]["cargo"]


def test_what_speaks_of_a_dropped_season_still_loads():
    pack = variant(
        seasons={"summer": None},
        season_order=["autumn", "summer", "spring", "winter"],
        change={"well": {"score": "5 if season is summer"}},
    )
    assert list(pack["seasons"]) == ["autumn", "spring", "winter"]
    assert list(pack["tiles"]["flipper"]["cargo"]) == ["autumn", "spring"]
    assert resolved(load(pack)) == pack


def test_a_changed_routine_changes_every_season_that_calls_it():
    seasons = variant(routines={"play_the_season": ["take turns", "build"]})["seasons"]
    assert [name for name, steps in seasons.items() if "settle the bids" in steps] == ["winter"]


def test_parents_that_share_an_ancestor_merge_in_any_order(write):
    write("extends: base\nchange: {well: {score: 7}}\nremove: [inn]", "a.yaml")
    write("extends: base\nchange: {well: {roads: [2]}}\nseasons: {summer: null}", "b.yaml")
    packs = [variant(extends=list(order)) for order in permutations(["a", "b.yaml", "base"])]
    assert all(pack == packs[0] for pack in packs)
    assert (packs[0]["tiles"]["well"]["score"], packs[0]["tiles"]["well"]["roads"]) == (7, [2])
    assert "inn" not in packs[0]["tiles"]
    assert "summer" not in packs[0]["seasons"]


def test_a_replaced_tile_does_not_get_its_old_fields_back_from_another_parent(write):
    write("extends: base\nremove: [key_mine]\ntiles: {key_mine: {deck: summer}}", "a.yaml")
    for parents in permutations(["a.yaml", "tabletop"]):
        assert variant(extends=list(parents))["tiles"]["key_mine"] == {"name": "Key mine", "deck": "summer"}


@pytest.mark.parametrize(
    ("first", "second", "settled"),
    [
        ("change: {well: {score: 7}}", "change: {well: {score: 8}}", "change: {well: {score: 1}}"),
        ("change: {well: {score: 7}}", "change: {well: {score: null}}", "remove: [well]"),
        ("change: {well: {score: 7}}", "remove: [well]", "remove: [well]"),
        ("rules: {use.max: 7}", "rules: {use.max: 8}", "rules: {use.max: null}"),
        ("seasons: {summer: null}", "seasons: {summer: [build]}", "seasons: {summer: null}"),
        ("tiebreak: [count(gold)]", "tiebreak: [count(iron)]", "tiebreak: []"),
        (
            "tiles: {kiln: {deck: summer}}",
            "tiles: {kiln: {deck: summer, score: 2}}",
            "change: {kiln: {score: 1}}",
        ),
    ],
)
def test_parents_that_disagree_are_an_error_until_the_child_settles_it(write, first, second, settled):
    write(f"extends: base\n{first}", "a.yaml")
    write(f"extends: base\n{second}", "b.yaml")
    for parents in ("[a.yaml, b.yaml]", "[b.yaml, a.yaml]"):
        (conflict,) = open_pack(write(f"extends: {parents}")).diagnostics
        assert (conflict.code, conflict.span.file) == ("conflict", "pack.yaml")
        assert {(span.file, span.line) for span, _ in conflict.related} == {("a.yaml", 2), ("b.yaml", 2)}
        assert codes(write(f"extends: {parents}\n{settled}")) == []


def test_parents_that_agree_in_other_spellings_do_not_clash(write):
    write("extends: base\nname: A\nchange: {well: {roads: 1 3, use: Produce  1 Gold}}", "a.yaml")
    write("extends: base\nname: B\nchange: {well: {roads: [1, 3], use: produce 1 gold}}", "b.yaml")
    assert load(write("extends: [a, b]")).name == "pack"


def test_a_parent_is_found_from_the_file_that_names_it(write):
    write("extends: base\nparams: {starting_workers: 5}", "common/few.yml")
    assert load(write("extends: ../common/few", "mine/pack/../a.yaml")).params["starting_workers"] == 5


def test_a_pack_may_have_the_name_of_the_shipped_pack_that_it_extends(write):
    assert load(write("extends: tabletop\nname: Mine", "tabletop.yaml")).name == "Mine"


def test_a_folder_is_read_as_one_in_order_of_file_name(write):
    write("tiles: {oven: {deck: summer}}\nchange: {kiln: {score: 2}}", "mine/b.yml")
    write("extends: base\ntiles: {kiln: {deck: summer}}", "mine/a.yaml")
    write("", "mine/empty.yaml")
    write("[", "mine/.hidden.yaml")
    assert [tile.id for tile in load(Path("mine")).tiles[-2:]] == ["kiln", "oven"]
    write("tiles: {Kiln: {deck: autumn}}", "mine/c.yaml")
    (twice,) = open_pack("mine").diagnostics
    assert (twice.code, twice.span.file, twice.related[0][0].file) == (
        "duplicate-key",
        "mine/c.yaml",
        "mine/a.yaml",
    )


def test_tests_are_not_inherited(write):
    write("extends: base\ntests: {old: {steps: []}}", "a.yaml")
    assert list(open_pack(write("extends: a\ntests: {New one: {steps: []}}")).tests.written.values()) == [
        "New one"
    ]


def test_provenance_names_the_place_that_set_each_field(write):
    pack = open_pack(
        write("extends: tabletop\nchange:\n  key_mine:\n    upgraded: {score: 9}"), ["use.max=4"]
    )
    where = {address: (Path(span.file).name, span.line) for address, span in pack.provenance.items()}
    assert where["tiles", "key_mine", "upgraded", "score"] == ("pack.yaml", 4)
    assert where["tiles", "key_mine", "upgraded", "cost"][0] == where["tiles", "key_mine"][0] == "spring.yaml"
    assert where["rules", "bid.losers"][0] == where["pieces", "green", "returns"][0] == "tabletop.yaml"
    assert where["rules", "use.max"][0] == "--set use.max=4"


def test_overlays_stand_in_for_files_saved_or_not(write):
    write("extends: base", "mine/a.yaml")
    overlays = {"mine/a.yaml": "extends: base\nname: Unsaved", "mine/b.yaml": "remove: [well]"}
    ruleset = open_pack("mine", overlays=overlays).ruleset
    assert ruleset.name == "Unsaved"
    assert "well" not in ruleset.tile_ids


@pytest.mark.parametrize(
    ("setting", "keys"),
    [
        ("keythedral.score=10", {"change": {"keythedral": {"score": 10}}}),
        ("Key mine.upgraded.cost = 2 wood", {"change": {"key_mine": {"upgraded": {"cost": "2 wood"}}}}),
        ("key_mine.upgraded=null", {"change": {"key_mine": {"upgraded": None}}}),
        ("well.roads=[1, 2]", {"change": {"well": {"roads": [1, 2]}}}),
        ("well.score=min(1, 2)", {"change": {"well": {"score": "min(1, 2)"}}}),
        ("inn.rules.use.times=1", {"change": {"inn": {"rules": {"use.times": 1}}}}),
        ("inn.ability=rule use.max = 4", {"change": {"inn": {"ability": "rule use.max = 4"}}}),
        ("starting_workers=5", {"params": {"starting_workers": 5}}),
        ("bid.losers=returned", {"rules": {"bid.losers": "returned"}}),
        ("rules.bid.losers=returned", {"rules": {"bid.losers": "returned"}}),
        ("pieces.gold.count=3", {"pieces": {"gold": {"count": 3}}}),
    ],
)
def test_a_setting_is_the_same_as_a_small_variant(setting, keys):
    assert variant(setting) == variant(**keys) != variant()


@pytest.mark.parametrize(
    ("setting", "underlined", "says"),
    [
        ("keythedrl.score=10", "keythedrl", "keythedral"),
        ("keythedral.scroe=10", "scroe", "score"),
        ("inn.use=produce 2 wod", "wod", "wood"),
        ("bid.loser=lost", "bid.loser", "bid.losers"),
        ("starting_worker=5", "starting_worker", "starting_workers"),
        ("starting_workers=many", "many", "number"),
        ("keythedral=10", "keythedral", "score"),
        ("keythedral.score", "keythedral.score", "="),
    ],
)
def test_a_wrong_setting_is_underlined(setting, underlined, says):
    with pytest.raises(PackError) as refusal:
        load("base", [setting])
    (mistake,) = refusal.value.diagnostics
    assert mistake.span.file[mistake.span.column - 1 : mistake.span.end_column - 1] == underlined
    assert says in mistake.help


def test_a_pack_without_a_file_or_a_name_reads_well_in_an_error():
    with pytest.raises(ValueError, match=r"^this pack is for 2, 3, 4, 5 or 6 players"):
        Game(load({"extends": "base"}), players=9)
