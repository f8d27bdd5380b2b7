"""Every recipe of docs/recipes.md is compiled, and played to show that it does what the page says."""

import json
import re

import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

from kfdsl import PackError, load
from kfdsl.cli.main import kfdsl
from tests.folders import ROOT

read_yaml = YAML(typ="safe").load
ROWS = re.findall(r"^\| (.+) \| (`.+`) \|$", (ROOT / "docs" / "recipes.md").read_text("utf-8"), re.MULTILINE)
RECIPES = {wish: read_yaml(lines.replace("`", "").replace("<br>", "\n")) for wish, lines in ROWS}

# Without the recipe, Ann scores 7: 1 for her gold, 1 for her sheep and 5 for her upgraded home.
POSITION = """
season: autumn
start: Ann
offer: [carpenter, well]
boats: {{keyflower: null, sea_bastion: null}}
draws: [{draws}]
players:
  - name: Ann
    screen: 3 red and 1 saw
    cards: [{cards}]
    village:
      - {{tile: home_1, at: [0, 0], upgraded: true, holds: 2 wood and 1 gold, fields: {{1: 2 sheep}}}}
      - {{tile: {tile}, at: [0, -1], holds: 1 stone}}
  - {{name: Bob, screen: 3 red and 1 start_marker}}
"""
USE = "Ann use IT 1 red; "
NEXT_SEASON = "Ann pass; Bob pass; Ann take keyflower; "
STEPS = {
    "gives resources": USE + "IT holds 2 wood and 2 stone",
    "gives workers from the bag": USE + "Ann has 4 workers",
    "offers a choice": USE + "Ann choose 2 iron; IT holds 2 iron and 0 gold",
    "gives any mix of resources": USE + "Ann choose 1 iron and 1 wood; IT holds 1 iron and 1 wood",
    "trades one thing for another": USE + "Ann has 0 saws; IT holds 2 gold",
    "adds a trade that you may decline": USE + "IT holds 1 iron; Ann again; Ann has 1 green and 0 saws",
    "buys goods, several times": USE + "Ann again; Ann again; home_1 holds 0 wood; Ann scores 11",
    "transports and upgrades": USE + "Ann move wood home_1 IT; Ann move gold home_1 IT; IT holds 1 gold",
    "upgrades for nothing": USE + "Ann upgrade IT; IT is upgraded; IT holds 1 stone",
    "is better in one season": USE + "IT holds 4 stone",
    "gives more for more workers": "Ann use IT 3 red; IT holds 3 iron",
    "grows with the village": USE + "IT holds 3 stone",
    "rolls a die": USE + "IT holds 5 stone",
    "steals a worker": USE + "Ann has 3 red; Bob has 2 red",
    "gives the others something too": USE + "IT holds 2 gold; home_2 holds 1 stone",
    "copies a neighbour": USE + "Ann move wood home_1 IT; IT holds 1 wood",
    "copies a rival's tile": USE + "Ann choose keywood; IT holds 1 wood",
    "swaps with a rival": USE + "Ann has 1 pick and 0 saws; Bob has 1 saw and 0 picks",
    "lets the others join in": USE + "Bob again; Bob has 2 red; home_2 holds 1 wood; IT holds 1 wood",
    "passes workers round": USE + "Bob choose 1 blue; Ann has 1 red and 1 blue; Bob has 1 red and 0 blue",
    "is a gamble": USE + "home_1 holds 0 gold; IT holds 3 gold",
    "piles up gold for its next user": NEXT_SEASON + "Bob use IT 1 red; home_2 holds 1 gold; IT holds 0 gold",
    "lends against points": USE + "IT holds 2 gold; Ann scores 6",
    "moves a tile": USE + "Ann place IT 1,0 turn 2; Bob is next",
    "sets a rival back": "Bob scores 8; " + USE + "Bob scores 3",
    "has a reserve price": "Ann cannot bid IT 2 red; Ann bid IT 3 red",
    "can be used once a season": USE + "Bob cannot use IT 2 red",
    "has a better side": "Ann use home_1 1 red; Ann upgrade IT; Bob use IT 1 red; home_2 holds 3 iron",
    "is worth fixed points": "Ann scores 10",
    "scores sets": "Ann scores 12",
    "scores only so many sets": "Ann scores 15",
    "scores one colour of your choice": "Ann scores 10",
    "scores what was brought to it": "Ann scores 10",
    "scores its neighbours": "Ann scores 9",
    "scores upgraded tiles": "Ann scores 10",
    "scores more and more for each": "Ann scores 11",
    "rewards having the most": "Ann scores 7; Ann pass; Bob use home_2 1 red; Ann scores 15",
    "scores a long road": "Ann scores 9",
    "rewards the longest road of all": "Ann scores 14",
    "rewards having the fewest": "Ann scores 13; Ann pass; Bob use home_2 1 red; Ann scores 7",
    "rewards first and second place": "Ann scores 11",
    "rewards being surrounded": "Ann scores 8",
    "scores a straight line": "Ann scores 11",
    "scores being far from home": "Ann scores 9",
    "scores the villages to the left and right": "Ann scores 8",
    "scores variety": "Ann scores 10",
    "pays once, when it is won": "Ann bid IT 1 red; Bob pass; Ann has 0 green; Ann pass; Ann has 2 green",
    "pays every season": "IT holds 0 iron; " + NEXT_SEASON + "IT holds 1 iron",
    "collects a toll": "Ann pass; Bob use IT 1 red; home_2 holds 1 iron; IT holds 1 iron",
    "earns when a neighbour is used": "Ann pass; Bob use home_1 1 red; Ann scores 8",
    "rewards each upgrade": "Ann use home_1 1 red; Ann upgrade IT; Ann has 1 green",
    "wins tied bids": "Ann pass; Bob bid well 1 red; Ann bid well 1 red; Bob cannot bid well 1 red",
    "consoles you when outbid": "Ann bid well 1 red; Bob bid well 2 red; Ann has 1 green",
    "trades without workers": "Ann do IT; Ann has 1 pick; Ann is next",
    "makes upgrades cheaper": "Ann use home_1 1 red; Ann upgrade IT; IT is upgraded",
    "lets goods leave the roads": "Ann use home_1 1 red; Ann move wood home_1 IT; IT holds 1 wood",
    "makes one piece a joker": "Ann use carpenter 1 red; Ann choose 1 wood; home_1 holds 4 wood",
    "jump bids": "Ann bid well 1 red; Bob cannot bid well 2 red; Bob bid well 3 red",
    "a minimum bid": "Ann cannot bid well 1 red; Ann bid well 2 red",
    "a pass to be final, so that you are out": "Ann pass; Bob bid well 1 red; Bob is next",
    "a reward for passing first": "Ann pass; Ann has 1 green; Bob pass; Bob has 0 green",
    "a second-price auction": "Ann bid well 1 red; Bob bid well 3 red; Ann pass; Bob pass; Bob has 1 red",
    "a bid that buys at once": "Ann bid well 1 red; Bob bid well 5 red; Bob owns well; Bob has 9 red"
    "; Ann has 3 red; Ann cannot bid well 1 red",
    "green to be wild": "Ann bid well 1 red; Bob bid well 1 red and 1 green; Bob has 0 green",
    "unsold tiles to stay": NEXT_SEASON + "Bob bid well 1 red",
    "a fee for using a rival's tile": "Ann pass; Bob use home_1 1 red; Bob has 1 red; Ann has 4 red",
    "upkeep": NEXT_SEASON + "Bob choose option 2; Ann choose 1 wood; home_1 holds 1 wood",
    "workers for whoever trails": NEXT_SEASON + "Ann has 3 workers; Bob has 5 workers",
    "the last player to start": "Ann bid turn_order_1 1 red; Bob pass; "
    "Ann pass; Ann take keyflower; Bob has 1 start_marker; Bob is next",
    "a limit on workers kept": NEXT_SEASON + "Ann has 3 red; Bob has 12 red",
    "goods to spoil": NEXT_SEASON + "Ann choose 1 wood; home_1 holds 1 wood and 1 gold; inn holds 1 stone",
    "a green for winning nothing, before winter": "Ann bid well 1 red; Bob pass; Ann pass; "
    "Ann has 0 green; Bob has 1 green",
    "a dummy bidder": NEXT_SEASON + "Bob cannot bid keythedral 3 red; Bob bid keythedral 4 red",
    "gives an animal": USE + "IT holds 1 pig",
    "sells an animal": USE + "home_1 holds 1 sheep; IT holds 2 gold",
    "breeds at once": USE + "home_1 holds 3 sheep",
    "scores each animal, in place of its field": "Ann scores 10",
    "scores fields that are grazed": "Ann scores 10",
    "makes each field of sheep worth more": "Ann scores 9",
    "turns gold into transport": "Ann use home_1 1 red; Ann do IT; home_1 holds 0 gold"
    + "; Ann move wood home_1 IT; Ann move wood IT home_1" * 2,
    "a tile that gives a card": USE + "Ann draw; Ann owns contract_2",
    "a tile that trades a card for points": USE + "Ann scores 11",
    "a tile that scores cards": "Ann scores 9",
    "a card that scores one set": "Ann scores 14",
    "a card to cash in": "Ann do IT; home_1 holds 2 iron",
    "an attachment that doubles points": "Ann use home_1 1 red; Ann upgrade home_1 with IT; Ann scores 12",
}
DRAWS = {
    "is a gamble": "roll 4",
    "a dummy bidder": "contract_2, contract_3, contract_4, keythedral, roll 3, red",
    "rolls a die": "roll 4",
    "a tile that gives a card": "contract_2",
}
HOME = {"tile": "home_2", "at": [0, 0]}
BOB = {
    "sets a rival back": {"village": [HOME | {"upgraded": True}]},
    "passes workers round": {"screen": "1 blue"},
    "a dummy bidder": {"screen": "4 red"},
    "copies a rival's tile": {"village": [HOME, {"tile": "keywood", "at": [0, -1]}]},
    "swaps with a rival": {"screen": "1 pick and 1 start_marker"},
    "rewards first and second place": {"village": [HOME | {"holds": "2 gold"}]},
    "scores the villages to the left and right": {"village": [HOME, {"tile": "flipper", "at": [0, -1]}]},
    "a bid that buys at once": {"screen": "14 red"},
    "green to be wild": {"screen": "1 red and 1 green"},
    "a limit on workers kept": {"screen": "14 red"},
}
HOUSE_RULES = {wish for wish, keys in RECIPES.items() if set(keys) <= {"rules", "abilities", "routines"}}
MORE_KEYS = {
    "rewards each upgrade": {"upgraded": {"cost": "1 stone", "score": 1}},
    "upgrades for nothing": {"upgraded": {"cost": "3 gold", "score": 1}},
    "makes upgrades cheaper": {"upgraded": {"cost": "2 stone", "score": 1}},
    "lets goods leave the roads": {"roads": [1]},
}


def tile_and_test(id, wish):
    """A tile lies beside Ann's home, unless she is to win it. A card is in her hand."""
    deck, is_won = RECIPES[wish].get("deck"), "bid IT" in STEPS[wish]
    position = POSITION.format(
        tile="inn" if deck or is_won or wish in HOUSE_RULES else id,
        cards=id if deck == "contract" else "contract_1",
        draws=DRAWS.get(wish, ""),
    )
    given = read_yaml(position)
    given["players"][0]["hand"] = ["keythedral"] * (wish == "a dummy bidder")
    given["players"][1] |= BOB.get(wish, {})
    given["offer"] += [id] * is_won
    tile = ({} if deck else {"deck": "autumn", "roads": [1, 4]}) | RECIPES[wish] | MORE_KEYS.get(wish, {})
    return tile, {"given": given, "steps": STEPS[wish].replace("IT", id).split("; ")}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """All tiles go into one pack, which is compiled once. Each house rule has its own."""
    pack = {"extends": ["farmers", "merchants"], "tiles": {}, "tests": {}}
    packs = [pack]
    for number, wish in enumerate(RECIPES):
        tile, test = tile_and_test(f"recipe{number}", wish)
        if wish in HOUSE_RULES:
            packs.append({"extends": pack["extends"], "tests": {wish: test}} | RECIPES[wish])
        else:
            pack["tiles"][f"recipe{number}"], pack["tests"][wish] = tile, test
    folder = tmp_path_factory.mktemp("recipes")
    return {
        wish: result
        for number, each in enumerate(packs)
        for wish, result in run_tests(each, folder / f"recipes{number}.yaml").items()
    }


def run_tests(pack, file):
    file.write_text(json.dumps(pack), "utf-8")
    done = CliRunner().invoke(kfdsl, ["test", str(file), "--json"])
    assert done.stdout and "warning[" not in done.stderr, done.stderr
    return {test["name"]: test for test in json.loads(done.stdout)["tests"]}


@pytest.mark.parametrize(
    ("words", "wish"),
    [
        ("Bids must beat the leader by at least 2 workers", "jump bids"),
        ("The minimum bid is 2 workers", "a minimum bid"),
        ("Once you pass you are out for the season", "a pass to be final, so that you are out"),
        ("The winner pays only the second highest bid", "a second-price auction"),
        ("Unsold tiles stay for the next season", "unsold tiles to stay"),
    ],
)
def test_a_house_rule_in_other_words_gets_its_recipe(words, wish, tmp_path):
    pack = {"extends": ["farmers", "merchants"], "tests": {wish: tile_and_test("", wish)[1]}}
    with pytest.raises(PackError) as refused:
        load(pack | {"abilities": {"house": words}})
    nearest = re.search(r"the nearest recipes:\n(.+)  # ", refused.value.diagnostics[0].help)[1]
    assert run_tests(pack | {"abilities": {"house": nearest}}, tmp_path / "house.yaml")[wish]["passed"]


def test_each_recipe_has_its_steps():
    assert [wish for wish, _ in ROWS] == list(STEPS)


@pytest.mark.parametrize("wish", RECIPES)
def test_a_recipe_does_what_it_says(results, wish):
    assert results[wish]["passed"], results[wish]["message"]
