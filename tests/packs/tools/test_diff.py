import json

import pytest

from kfdsl.packs.load import load, open_pack
from kfdsl.packs.tools.diff import changed_tiles, differences, inherited_game, starting_game
from kfdsl.packs.tools.export import resolved
from tests.invariants import play_out

BASE = load("base")


def told(**changes):
    return [str(each) for each in differences(BASE, load({"extends": "base", **changes}))]


def test_spelling_does_not_count():
    assert told(change={"Key mine": {"use": "Produce   iron", "roads": "4 3 2 1", "note": "Old."}}) == []
    assert told(rules={"use.max": 6}) == []
    assert differences(BASE, load(resolved(BASE))) == []


@pytest.mark.parametrize(
    ("tile", "change", "english"),
    [
        ("keythedral", {"score": 10}, "Score: 10 points (before: 12 points)."),
        ("well", {"upgraded": {"cost": "none"}}, "Upgrade cost: free (before: 3 resources"),
        ("well", {"use": "gain 1 point"}, "Use: gain 1 point (before: none)."),
        ("well", {"copies": 2, "players": [2]}, "Copies: 2 (before: 1). Players: 2 (before: any number)."),
        ("key_mine", {"use": "produce 3 iron"}, "Use: produce 3 iron (before: produce 1 iron)."),
        ("key_mine", {"upgraded": {"use": "none"}}, "Upgraded use: none (before: produce 3 iron)."),
        ("flipper", {"cargo": {"autumn": "1 green"}}, "Cargo in autumn: 1 green worker (before: 2 random"),
        (
            "inn",
            {"rules": {"use.times": 1}},
            "Use.times: it can be used only once a season (before: none).",
        ),
    ],
)
def test_a_tile_s_change_is_told_once(tile, change, english):
    [sentence] = told(change={tile: change})
    assert sentence.startswith(f"Changed tile {tile}. {english}")
    assert sentence.count("(was") == english.count("(was")


def test_a_param_shows_in_what_uses_it():
    game, param = told(params={"starting_workers": 9})
    assert "9 random workers (before: each player produces 8 random workers)" in game
    assert param == "Changed param starting_workers. 9 (before: 8)."


def test_a_dropped_season_takes_its_cargo_with_it():
    assert told(seasons={"summer": None})[1:] == ["Removed season summer."]


def test_a_new_step_is_placed_by_the_one_before_it():
    steps = [
        "load the boats",
        "gain 1 point",
        "offer (players + 4) from spring",
        "take turns",
        "settle the bids",
        "build",
    ]
    [season] = differences(BASE, load({"extends": "base", "seasons": {"spring": steps}}))
    added, dropped = season.details()
    assert added.startswith('steps: after "load the boats", each player')
    assert dropped == 'steps: no longer "take the cargo"'


@pytest.mark.parametrize(
    "changes",
    [
        {"players": [2, 3]},
        {"tiebreak": ["count(gold)"]},
        {"abilities": {"wild_gold": None}},
        {"score": {"spare_gold": "2 per gold"}},
        {"pieces": {"iron": {"count": 9}}},
        {"decks": {"spring": {"colour": "red"}}},
        {"families": {"skill": {"icon": "coin"}}},
        {"roles": {"marker": None}},
        {"season_order": ["summer", "spring", "autumn", "winter"]},
        {"remove": ["well"]},
        {"change": {"well": {"upgraded": None}}},
    ],
)
def test_every_part_of_a_pack_is_compared(changes):
    assert len(told(**changes)) == 1


def test_the_inherited_game_is_all_parents_together_or_else_the_first(write):
    write("extends: base\nchange: {well: {score: 1}}", "packs/a.yaml")
    write("extends: base\nchange: {well: {score: 2}}", "packs/b.yaml")

    def changed(text):
        pack = open_pack(write(text, "packs/child.yaml"))
        return [str(each) for each in differences(inherited_game(pack), pack.ruleset)]

    assert changed("extends: [a, tabletop]") == []
    assert changed("extends: [a, b]\nchange: {well: {score: 4}}") == [
        "Changed tile well. Score: 4 points (before: 1 point)."
    ]
    assert inherited_game(open_pack("base")) is None


def test_a_designer_starts_from_the_shipped_packs_or_else_from_a_game_of_their_own(write):
    def own(text, *settings):
        pack = open_pack(write(text, "packs/child.yaml"), settings)
        return changed_tiles(starting_game(pack), pack.ruleset)

    write("extends: tabletop\nchange: {well: {score: 1}}", "packs/a.yaml")
    write(json.dumps(resolved(BASE)), "packs/whole.yaml")
    assert own("extends: a\nchange: {inn: {score: 1}}") == ["inn", "well"]
    assert own("extends: whole\nchange: {inn: {score: 1}}") == ["inn"]
    assert own(json.dumps(resolved(BASE)), "well.score=1") == ["well"]


def test_a_changed_rule_is_said_as_it_is_now_and_as_it_was():
    assert told(rules={"bid.losers": "returned", "use.max": 7}) == [
        "Changed rule bid.losers. Losing bids go back behind the screen "
        "(before: losing bids go to their pools).",
        "Changed rule use.max. Over all its uses in a season, a tile has room for 7 workers "
        "(before: over all its uses in a season, a tile has room for 6 workers).",
    ]


@pytest.mark.parametrize(
    ("setting", "english"),
    [
        ("contract_points=9", "Changed number contract_points. 9 (before: 7)."),
        ("contract_14.score=3", "Changed card contract_14. Score: 3 points (before: the contract points for"),
        ("cabin.fits=boat", "Changed attachment cabin. Fits: boat tiles (before: home tiles)."),
        ("cabin.cost=1 wood", "Changed attachment cabin. Cost: 1 wood (before: none)."),
        ("home_1.order=1", "Changed tile home_1. Order: 1 (before: none)."),
        ("well.numbers={cost: 2}", "Changed tile well. Number cost: 2 (before: none)."),
        ("well.upgraded.numbers={bells: 2}", "Changed tile well. Upgraded number bells: 2 (before: none)."),
        ("well.upgraded.text=Deep", "Changed tile well. Upgraded text: Deep (before: none)."),
    ],
)
def test_a_change_to_a_card_an_attachment_or_a_number_is_told_once(merchants, setting, english):
    changed = load("merchants", [setting])
    [difference] = differences(merchants, changed)
    assert str(difference).startswith(english)
    assert len(difference.fields) == 1
    assert changed_tiles(merchants, changed) == [difference.id] * (difference.kind != "number")


@pytest.fixture(scope="module")
def merchants():
    return load("merchants")


@pytest.mark.parametrize(
    "packs", [["farmers_variant", "mixed_ability"], ["merchants_variant"], ["farmers", "merchants", "promos"]]
)
def test_an_expansion_that_is_flattened_is_the_same_game(packs):
    rules = load({"extends": packs})
    again = load(json.loads(json.dumps(resolved(rules))))
    assert differences(rules, again) == []
    game, twin = play_out(rules, 2, seed=1), play_out(again, 2, seed=1)
    assert [str(move) for _, move in twin.history] == [str(move) for _, move in game.history]
    assert twin.scores() == game.scores()
