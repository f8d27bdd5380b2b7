from itertools import permutations

import jsonschema
import pytest

from kfdsl.packs.load import load, open_pack
from kfdsl.packs.tools.export import resolved
from kfdsl.packs.tools.schema import pack_schema
from kfdsl.yamlio import limits
from kfdsl.yamlio.nodes import plain

SEASON = ["take turns", "settle the bids", "take the cargo", "build"]
GOLD, IRON, WOOD = "produce 1 gold", "produce 1 iron", "produce 1 wood"
ROUTINE = ("routines", "play_the_season")


def at(pack, *address, settings=()):
    opened = open_pack(pack, settings)
    assert opened.diagnostics == ()
    return plain(opened.content.at(*address))


def child(**keys):
    return {"extends": "base", **keys}


def season(steps):
    return child(routines={"play_the_season": steps})


@pytest.fixture
def parent(write):
    def parent(name, steps, extends="base"):
        return write(f"extends: {extends}\nroutines:\n  play_the_season: {steps}\n", f"{name}.yaml")

    return parent


def in_any_order(*parents, address=ROUTINE):
    first, *others = (at({"extends": list(order)}, *address) for order in permutations(parents))
    assert all(other == first for other in others)
    return first


EVERY_LIST = child(
    change={
        "keythedral": {"score": {"add": "1 per green"}, "tags": {"add": "old, tall"}},
        "key_mine": {
            "allow": {"add": ["stray-tag"]},
            "ability": {"add": f"on win do {GOLD}"},
            "upgraded": {"score": {"add": "1 per iron"}, "ability": {"add": f"on win do {IRON}"}},
        },
    },
    setup={"after deal the homes": GOLD},
    routines={"play_the_season": {"before build": [IRON, WOOD], "add": GOLD}, "extra": {"add": GOLD}},
    seasons={"winter": {"add": "do extra"}},
    tiebreak={"add": "count(gold)"},
)


def test_additions_give_the_game_that_whole_lists_give():
    base = plain(open_pack("base").content)
    whole = child(
        change={
            "keythedral": {"score": ["12", "1 per green"], "tags": ["old", "tall"]},
            "key_mine": {
                "allow": ["stray-tag"],
                "ability": f"on win do {GOLD}",
                "upgraded": {
                    "score": [base["tiles"]["key_mine"]["upgraded"]["score"], "1 per iron"],
                    "ability": [f"on win do {GOLD}", f"on win do {IRON}"],
                },
            },
        },
        setup=[base["setup"][0], GOLD, *base["setup"][1:]],
        routines={"play_the_season": [*SEASON[:3], IRON, WOOD, "build", GOLD]},
        seasons={"winter": [*base["seasons"]["winter"], GOLD]},
        tiebreak=["count(gold)"],
    )
    assert resolved(load(EVERY_LIST)) == resolved(load(whole))


def test_the_schema_knows_additions():
    validator = jsonschema.Draft7Validator(pack_schema())
    validator.validate(EVERY_LIST)
    assert not validator.is_valid(child(change={"inn": {"tags": {"before old": "new"}}}))
    assert not validator.is_valid(child(setup={"append": GOLD}))


@pytest.mark.parametrize(("own", "expected"), [({}, ["3", "2", "1"]), ({"score": "none"}, ["1"])])
def test_an_upgraded_side_adds_to_the_front_as_it_ends_up(write, own, expected):
    kiln = {"upgraded": {"cost": "none", **own}, "deck": "spring", "score": 3}
    write(str(child(tiles={"kiln": kiln})), "kiln.yaml")
    back = write("extends: kiln\nchange: {kiln: {upgraded: {score: {add: 1}}}}", "back.yaml")
    front = write("extends: kiln\nchange: {kiln: {score: {add: 2}}}", "front.yaml")
    assert in_any_order(back, front, address=("tiles", "kiln", "upgraded", "score")) == expected


def test_a_step_is_named_in_any_letter_case_and_spacing():
    pack = child(seasons={"spring": {"After OFFER (players+4)  from spring": GOLD}})
    assert at(pack, "seasons", "spring")[1:3] == ["offer (players + 4) from spring", GOLD]


def test_the_additions_of_all_parents_apply_in_one_order(parent):
    steps = {"a": WOOD, "b": GOLD, "c": IRON}
    parents = [parent(name, f"{{before build: {step}}}") for name, step in steps.items()]
    assert in_any_order(*parents) == [*SEASON[:3], GOLD, IRON, WOOD, "build"]


def test_an_addition_comes_once_through_a_diamond_and_before_its_childrens(parent):
    parent("top", f"{{add: {WOOD}}}")
    sides = parent("left", f"{{add: {IRON}}}", "top"), parent("right", f"{{before {WOOD}: {GOLD}}}", "top")
    assert in_any_order(*sides, "top.yaml") == [*SEASON, GOLD, WOOD, IRON]


def test_what_two_parents_both_add_comes_once_and_keeps_the_order_of_each(parent):
    one, other = parent("a", f"{{add: [{GOLD}, {WOOD}]}}"), parent("b", f"{{add: [{IRON}, Produce 1  wood]}}")
    assert in_any_order(one, other) == [*SEASON, GOLD, IRON, WOOD]


def test_a_pack_may_repeat_what_it_inherits(parent):
    parent("once", f"{{add: {GOLD}}}")
    twice, other = parent("twice", f"{{add: {GOLD}}}", "once"), parent("other", f"{{add: {GOLD}}}")
    assert in_any_order(twice, other) == [*SEASON, GOLD, GOLD]


def test_additions_go_on_top_of_another_parents_list(parent):
    adds, replaces = parent("a", f"{{before build: {GOLD}}}"), parent("b", "[take turns, build]")
    assert in_any_order(adds, replaces) == ["take turns", GOLD, "build"]


def test_a_whole_list_replaces_inherited_additions_even_through_a_diamond(parent):
    parent("top", f"{{add: {GOLD}}}")
    replaces, adds = parent("left", "[build]", "top"), parent("right", f"{{add: {IRON}}}", "top")
    assert in_any_order(replaces, adds, "top.yaml") == ["build", IRON]


def test_additions_do_not_settle_a_conflict(parent):
    parents = [parent("a", "[build]"), parent("b", "[take turns]"), parent("c", f"{{add: {GOLD}}}")]
    for order in permutations(parents):
        assert [each.code for each in open_pack({"extends": list(order)}).diagnostics] == ["conflict"]


def test_additions_go_with_a_season_that_another_parent_drops(write):
    adds = write(f"extends: base\nseasons: {{winter: {{add: {GOLD}}}}}", "adds.yaml")
    drops = write("extends: base\nseasons: {winter: null}", "drops.yaml")
    assert in_any_order(adds, drops, address=("seasons", "winter")) is None
    (mistake,) = open_pack({"extends": drops, "seasons": {"winter": {"add": GOLD}}}).diagnostics
    assert (mistake.code, mistake.related[0][0].file) == ("nothing-to-add-to", "drops.yaml")


def test_settings_add_last_and_in_their_own_order():
    key = "routines.play_the_season"
    settings = [f"{key}.add={IRON}", f"{key}={{add: {GOLD}}}", f"{key}.before take turns={WOOD}"]
    assert at(season({"add": WOOD}), *ROUTINE, settings=settings) == [WOOD, *SEASON, WOOD, IRON, GOLD]
    assert at("base", "tiles", "well", "tags", settings=["well.tags.add=wet, deep"]) == ["wet", "deep"]


@pytest.mark.parametrize(
    ("line", "code", "marked", "help"),
    [
        (f"setup: {{after deal the hmoes: {GOLD}}}", "unknown-step", "deal the hmoes", '"deal the homes"?'),
        (f"seasons: {{spring: {{after build: {GOLD}}}}}", "unknown-step", "build", "inside a routine"),
        ("setup: {add: [build, build], after build: build}", "ambiguous-step", "build", "only once"),
        (f"seasons: {{sumer: {{add: {GOLD}}}}}", "nothing-to-add-to", "sumer", '"summer"?'),
        (f"setup: {{ad: {GOLD}}}", "unknown-key", "ad", '"add"?'),
        (f"setup: {{befor do deal_hands: {GOLD}}}", "unknown-key", "befor do deal_hands", '"before do'),
        (f"setup: {{before: {GOLD}}}", "unknown-key", "before", '"before STEP"'),
        ("change: {inn: {tags: {after 1: a}}}", "unknown-key", "after 1", "no order"),
        ("setup: {add: null}", "wrong-shape", "null", "whole list"),
        (f"setup: {{plus: {GOLD}}}", "wrong-shape", "setup", '"add:"'),
        ("setup: {add: [produce 1 wod]}", "unknown-piece", "wod", '"wood"?'),
        ("change: {key_mine: {score: {add: 1 per wod}}}", "unknown-piece", "wod", '"wood"?'),
    ],
)
def test_a_mistake_is_reported_once_at_its_place(write, line, code, marked, help):
    (mistake,) = open_pack(write(f"extends: base\n{line}\n")).diagnostics
    span = mistake.span
    assert (mistake.code, span.line, line[span.column - 1 : span.end_column - 1]) == (code, 2, marked)
    assert help in mistake.help


def test_there_is_a_limit_to_what_is_added():
    pack = child(tiebreak={"add": list(range(limits.STEPS + 1))})
    assert [each.code for each in open_pack(pack).diagnostics] == ["too-large"]


def test_a_missing_parent_is_the_only_mistake():
    pack = {"extends": "nowhere", "setup": {"after deal the homes": GOLD}}
    assert [each.code for each in open_pack(pack).diagnostics] == ["unknown-parent"]


def test_a_lost_tag_is_blamed_on_the_pack_that_replaced_the_list(write):
    counts = "extends: base\nchange: {well: {tags: {add: wet}, score: count(tiles where wet)}}"
    write(counts, "counts.yaml")
    write("extends: counts\nchange: {well: {tags: [dry]}}", "replaces.yaml")
    (mistake,) = open_pack(write("extends: replaces\nchange: {well: {tags: {add: deep}}}")).diagnostics
    assert (mistake.code, mistake.span.file) == ("unknown-tag", "replaces.yaml")
