"""Both sides of every tile of the base game. The boats and their abilities are in boats.yaml."""

import csv
import re
from pathlib import Path

import pytest

from kfdsl import load
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.model.hexes import edge_numbers
from kfdsl.packs.load import open_pack
from kfdsl.support.diagnostics import LocatedText
from tests.games import without_skills
from tests.scenario_cases import play

BASE = open_pack("base")
HERE = Path(__file__).parent
ROWS = list(csv.DictReader((HERE.parent / "cases" / "tiles.csv").read_text("utf-8").splitlines()))

# Ann starts with one each of blue, red, yellow, anvil, pick and saw, and uses the tile with a green.
# What follows on the front, and on the upgraded side. TILE is the tile's id.
USES = {
    "alehouse": ("Ann has 4 workers and 0 green", "Ann has 5 workers"),
    "apprentice_hall": ("Ann has 4 skills", "Ann has 5 skills"),
    "gold_mine": ("TILE holds 1 gold and 1 piece", "TILE holds 2 gold and 2 pieces"),
    "key_mine": ("TILE holds 1 iron and 1 piece", "TILE holds 3 iron and 3 pieces"),
    "keystone_quarry": ("TILE holds 1 stone and 1 piece", "TILE holds 3 stone and 3 pieces"),
    "keywood": ("TILE holds 1 wood and 1 piece", "TILE holds 3 wood and 3 pieces"),
    "miner": ("TILE holds 2 iron and 2 pieces", "TILE holds 1 gold and 1 iron"),
    "quarryman": ("TILE holds 2 stone and 2 pieces", "TILE holds 1 gold and 1 stone"),
    "woodcutter": ("TILE holds 2 wood and 2 pieces", "TILE holds 1 gold and 1 wood"),
    "workshop": (
        "Ann choose 1 wood; TILE holds 1 wood and 1 piece",
        "TILE holds 1 iron and 1 stone and 1 wood",
    ),
    "peddler": ("Ann has 0 yellow and 1 green", "Ann has 0 yellow and 2 green"),
    "store": ("Ann has 0 blue and 1 green", "Ann has 0 blue and 2 green"),
    "fair": ("Ann has 0 red and 1 green", "Ann has 0 red and 2 green"),
    "brewer": ("Ann choose 1 saw; Ann has 0 saw and 5 workers", "Ann choose 1 pick; Ann has 6 workers"),
    "hiring_fair": ("Ann choose 1 saw; Ann has 4 skills", "Ann choose 1 anvil; Ann has 5 skills"),
    "tavern": ("Ann choose 1 red; Ann has 4 workers", "Ann choose 1 blue; Ann has 5 workers"),
    "carpenter": ("Ann has 0 saw; TILE holds 3 wood", "Ann has 0 saw; TILE holds 3 gold and 0 wood"),
    "mason": ("Ann has 0 pick; TILE holds 3 stone", "Ann has 0 pick; TILE holds 3 gold and 0 stone"),
    "smelter": ("Ann has 0 anvil; TILE holds 3 iron", "Ann has 0 anvil; TILE holds 3 gold and 0 iron"),
    "inn": ("Ann has 4 workers", "Ann has 6 workers"),
}
# Steps of transport and upgrades, on the front and on the upgraded side.
CARTS = {
    **{f"home_{number}": ((1, 1), (2, 1)) for number in range(1, 7)},
    "stable": ((2, 1), (4, 2)),
    "farrier": ((3, 1), (5, 2)),
    "wainwright": ((4, 2), (6, 2)),
}
# What lies on the tile, what is behind the screen, and the score before and after the upgrade.
STORES = {
    "barn": ("2 iron and 1 wood", "", 3, 6),
    "blacksmith": ("3 iron and 1 wood", "", 6, 9),
    "stone_yard": ("2 stone and 1 gold and 1 iron", "", 6, 9),
    "timber_yard": ("4 wood and 1 stone", "", 8, 12),
    "apothecary": ("", "6 red and 5 green", 6),
    "craftsmans_guild": ("", "2 blue and 3 red and 4 yellow and 1 green", 6),
    "jeweller": ("3 gold and 1 iron", "", 6),
    "key_guild": ("", "5 anvil and 4 pick and 2 saw", 20),
    "key_market": ("", "3 green and 1 red", 6),
    "keythedral": ("", "", 12),
    "mercers_guild": ("2 iron and 2 stone and 3 wood", "", 10),
    "scholar": ("", "2 anvil and 3 saw", 9),
    "scribes": ("", "2 anvil and 1 pick and 3 saw", 10),
    "village_hall": ("", "4 red and 3 blue", 4),
    "watermill": ("3 iron and 2 wood", "", 3),
    "windmill": ("4 iron and 4 stone and 3 wood", "", 10),
    "white_wind": ("", "4 red and 2 green and 1 saw", 6),
    "ianvincible": ("", "", 5),
    "flipper": ("", "", 2),
    **{f"turn_order_{number}": ("", "", 1) for number in range(1, 5)},
}


def beside_home(tile, screen="", others=(), **fields):
    """Ann has the tile next to a home, or as her home."""
    placed = {"tile": tile} | {key: value for key, value in fields.items() if value}
    village = [placed] if tile.startswith("home") else [{"tile": "home_1"}, placed | {"at": [0, -1]}]
    ann = {"name": "Ann", "village": [*village, *others]} | ({"screen": screen} if screen else {})
    return {"players": [ann, {"name": "Bob", "screen": "1 start_marker"}], "start": "Ann"}


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("tile", USES)
def test_a_use(tile, upgraded):
    given = beside_home(
        tile, "green and blue and red and yellow and anvil and pick and saw", upgraded=upgraded
    )
    steps = USES[tile][upgraded].replace("TILE", tile).split("; ")
    play(BASE.ruleset, given, f"Ann use {tile} 1 green", *steps, "Bob is next")


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("tile", CARTS)
def test_transport_and_upgrades_stop_at_their_numbers(tile, upgraded):
    steps, upgrades = CARTS[tile][upgraded]
    others = [
        {"tile": "key_mine", "at": [3, 0], "holds": "7 iron"},
        {"tile": "keywood", "at": [3, -1]},
        {"tile": "miner", "at": [5, 5]},
    ]
    play(
        BASE.ruleset,
        beside_home(tile, "1 red and 2 anvil and 1 saw", others, upgraded=upgraded),
        f"Ann use {tile} 1 red",
        *["Ann move iron key_mine keywood"] * steps,
        "Ann cannot move iron key_mine keywood",
        *["Ann upgrade key_mine", "Ann upgrade keywood"][:upgrades],
        "Bob is next",
    )


@pytest.mark.parametrize("tile", STORES)
def test_a_score(tile):
    holds, screen, *scores = STORES[tile]
    for upgraded, score in enumerate(scores):
        play(
            BASE.ruleset,
            beside_home(tile, screen, holds=holds, upgraded=bool(upgraded)),
            f"Ann scores {score}",
        )


@pytest.mark.parametrize("row", [row for row in ROWS if row["upgrade_cost"]], ids=lambda row: row["id"])
def test_an_upgrade_takes_its_whole_cost_and_turns_the_score(row):
    tile, cost = row["id"], re.sub("resources?", "wood", row["upgrade_cost"]).replace("skill", "saw")
    pieces = [kind for count, kind in map(str.split, cost.split(" and ")) for _ in range(int(count))]

    def owning(pieces):
        skills = [kind for kind in pieces if kind in ("anvil", "pick", "saw")]
        holds = " and ".join(kind for kind in pieces if kind not in skills)
        given = beside_home(tile, " and ".join(["red", *skills]), holds=holds)
        return given | {"offer": ["farrier" if tile == "stable" else "stable"]}

    use = f"Ann use {owning([])['offer'][0]} 1 red"
    before, after = (int(row[key]) if row[key].isdigit() else 0 for key in ("score", "upgraded_score"))
    paid = f"{tile} holds 0 pieces", "Ann has 0 skills"
    play(BASE.ruleset, owning(pieces), use, f"Ann upgrade {tile}", *paid, f"Ann scores {after}")
    play(BASE.ruleset, owning([]), f"Ann scores {before}")
    for missing in range(len(pieces)):
        short = owning(pieces[:missing] + pieces[missing + 1 :])
        play(BASE.ruleset, short, use, "Bob is next", f"{tile} is not upgraded")
        game = play(BASE.ruleset, short, use)
        while game.seat == 0:
            assert f"upgrade {tile}" not in " ".join(map(str, game.legal_moves()))
            game.play("done")


def test_every_tile_has_a_scenario():
    boats = re.findall(r"tile: (\w+)", (HERE / "boats.yaml").read_text("utf-8"))
    fixed_scores = [row["id"] for row in ROWS if row["upgraded_score"].isdigit() and not row["use"]]
    assert {*USES, *CARTS, *STORES, *fixed_scores, *boats} == set(BASE.ruleset.tile_ids)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])
def test_a_tile_agrees_with_the_list_of_the_printed_tiles(row):
    rules, sentences = BASE.ruleset, Sentences(BASE.vocabulary, [])
    tile = rules.tiles[rules.tile_ids[row["id"]]]

    def said(field, key):
        return getattr(sentences, field)(LocatedText.typed(row[key])) if row[key] else None

    assert (tile.name, rules.decks[tile.deck].id) == (row["name"], row["deck"])
    assert [" ".join(map(str, edge_numbers(edges))) for edges in (tile.roads, tile.water)] == [
        row["roads"],
        row["water"],
    ]
    assert (tile.cost, bool(tile.back)) == (said("cost", "upgrade_cost"), bool(row["upgrade_cost"]))
    for side, prefix in ((tile.front, ""), (tile.back, "upgraded_"))[: 1 + bool(tile.back)]:
        assert side.use == said("use", f"{prefix}use")
        assert side.score == tuple(filter(None, [said("score", f"{prefix}score")]))
    loads = [f"{workers} random workers and {skills} random skills" for workers, skills in _cargo(row)]
    assert list(tile.cargo.values()) == [sentences.cargo(LocatedText.typed(load)) for load in loads]
    if other := re.match(r"one tile with (\w+)", row["note"]):
        assert rules.tiles[tile.other_face].id == other[1]


def _cargo(row):
    return re.findall(r"(\d)/(\d)", row["note"])


def test_player_counts_agree_with_the_list_of_the_printed_tiles():
    tabletop = load("tabletop")
    for row in ROWS:
        fewest = re.search(r"(\d)\+? players", row["note"])
        counts = range(int(fewest[1]) if fewest else 2, 7)
        for rules in (BASE.ruleset, tabletop):
            tile = rules.tiles[rules.tile_ids[row["id"]]]
            expected = range(2, 7) if "tabletop" in row["note"] and rules is not tabletop else counts
            assert list(filter(tile.is_used_with, range(2, 7))) == list(expected), row["id"]


def test_the_marker_is_wild_in_a_pack_that_drops_one_of_its_families():
    rules = load(without_skills())
    assert (
        canonical(rules.abilities["wild_marker"])
        == "start_marker counts as any worker or any resource when scoring"
    )
