"""The figures of the expansions, written down a second time as the sources list them, and tried in play."""

import re
from functools import cache

import pytest

from kfdsl.engine.scoring.sheet import total_score
from kfdsl.model.hexes import DIRECTIONS
from kfdsl.model.pieces import goods_in
from kfdsl.records.position_writing import position_of
from kfdsl.records.positions import read_position
from kfdsl.text.english import english
from tests.folders import ROOT
from tests.games import combined
from tests.invariants import EXPANSIONS
from tests.scenario_cases import play

# Each tile under "deck", as: roads, water.
EDGES = {
    "spring": {"assayer": ("1236", ""), "storyteller": ("2456", "")},
    "summer": {
        "bookkeeper": ("245", ""), "trader": ("236", ""), "sorcerer": ("45", ""), "developer": ("146", ""),
        **{f"boat_{number}{face}": ("", "14") for number in "567" for face in "ab"},
    },
    "autumn": {"merchant": ("34", ""), "talton_lodge": ("34", ""), "sheep_shelter": ("", "")},
    "winter": {
        "bakery": ("5", ""), "granary": ("1", ""), "hillside": ("4", ""), "weaver": ("3", ""),
        "truffle_orchard": ("2", ""), "dairy": ("6", ""), "artisan": ("5", ""), "builder": ("1", ""),
        "muleteer": ("3", ""), "emporium": ("2", ""), "monument": ("6", ""), "beekeeper": ("4", ""),
        "the_glade": ("6", ""), "the_glade_in_winter": ("6", ""), "keyside": ("3", "14"),
        "delivery_man": ("2", ""),
    },
}  # fmt: skip

# A tile's deck, all that a use can give on each side, and the points of the upgraded side.
USES = {
    "farm_yard": ("spring", "1 sheep | 1 wheat | 1 skill", "1 sheep, 1 wheat, 1 skill", 3),
    "paddock": ("spring", "1 wheat", "2 wheat", 3),
    "sheep_fold": ("spring", "1 sheep", "2 sheep", 5),
    "wheat_field": ("spring", "2 wheat", "3 wheat", 3),
    "shepherds_hut": ("summer", "1 sheep, 1 wheat", "1 sheep, 2 wheat", 3),
    "pigsty": ("summer", "1 pig", "2 pig", 7),
    "cow_shed": ("autumn", "1 cow", "2 cow", 10),
    "piggery": ("autumn", "1 pig, 1 wheat", "1 pig, 2 wheat", 5),
    "ranch": ("autumn", "1 cow, 1 wheat", "1 cow, 2 wheat", 7),
    "assayer": ("spring", "1 contract | 1 iron | 1 stone", "1 contract, 1 iron, 1 stone", 3),
    "bookkeeper": ("summer", "1 contract | 1 skill", "1 contract, 1 skill", 3),
    "merchant": ("autumn", "1 contract", "2 contract", 3),
    "storyteller": ("spring", "1 worker | 1 skill", "1 worker, 1 skill", 0),
    "trader": ("summer", "1 green, -1 skill", "2 green, -1 skill", 3),
}

COSTS = {
    "assayer": "1 pick", "bookkeeper": "1 iron, 1 resource", "merchant": "1 stone, 1 resource",
    "storyteller": "1 stone, 1 iron", "trader": "1 gold", "sorcerer": "2 skill", "developer": "1 wood",
    "talton_lodge": "2 worker",
}  # fmt: skip

EXTENSIONS = {
    "blue": ["1 blue", "1 iron", "1 iron, 1 resource", "1 worker", "1 anvil"],
    "red": ["1 red", "1 wood", "1 wood, 1 resource", "1 worker", "1 saw"],
    "yellow": ["1 yellow", "1 stone", "1 stone, 1 resource", "1 worker", "1 pick"],
    "green": ["1 green", "1 gold", "1 gold, 1 resource"],
}

CONTRACTS = [
    "4 blue", "4 red", "4 yellow", "2 green",
    "2 blue, 4 worker", "2 red, 4 worker", "2 yellow, 4 worker", "1 green, 4 worker",
    "2 blue, 2 red, 1 worker", "2 red, 2 yellow, 1 worker", "2 yellow, 2 blue, 1 worker",
    "1 blue, 1 red, 1 yellow, 1 green", "1 start_marker",
    "1 saw, 1 wood", "1 pick, 1 stone", "1 anvil, 1 iron",
    "1 saw, 2 resource", "1 pick, 2 resource", "1 anvil, 2 resource",
    "1 saw, 1 skill", "1 pick, 1 skill", "1 anvil, 1 skill", "1 saw, 1 pick, 1 anvil",
    "3 wood", "3 stone", "3 iron", "2 gold", "2 wood, 2 stone", "2 wood, 2 iron", "2 stone, 2 iron",
    "2 wood, 2 resource", "2 stone, 2 resource", "2 iron, 2 resource", "1 gold, 2 resource",
    "1 wood, 1 stone, 1 iron", "1 gold, 1 skill",
]  # fmt: skip

# Workers and skills in spring, summer and autumn, and what comes with them.
CARGO = {
    "keyflower_ii": ([(7, 0), (4, 1), (4, 1)], "gold"),
    "sea_bastion_ii": ([(6, 1), (6, 1), (4, 1)], "cabin"),
    "sea_breese_ii": ([(5, 1), (5, 1), (5, 1)], "contract"),
    "flipper_ii": ([(4, 2), (2, 2), (2, 2)], "green"),
    "ianvincible_ii": ([(5, 1), (5, 1), (5, 1)], "cabin"),
    "white_wind_ii": ([(5, 2), (3, 2), (3, 2)], "contract"),
}

WORKER_ICONS = {
    (1, 1): "storyteller sorcerer", (1, 2): "alehouse trader", (1, 3): "inn",
    (2, 3): "peddler store fair brewer", (3, 4): "tavern",
    (1,): "boat_1b boat_4a boat_4b village_hall key_market", (2,): "boat_1a",
    (3,): "craftsmans_guild emporium", (5,): "apothecary",
}  # fmt: skip

RULES = combined(*EXPANSIONS)
FAMILIES = {"worker": "yellow", "skill": "anvil", "resource": "iron"}
RESOURCES = ("gold", "iron", "stone", "wood")


def tile(name):
    return RULES.tiles[RULES.tile_ids[name]]


def amounts(text):
    return {name: int(count) for count, name in map(str.split, text.split(", "))}


def lots(goods):
    return {lot.kinds.name.id: lot.amount.constant for lot in goods.lots}


def pieces(text):
    """Pieces that meet a price, as what a screen and a tile hold."""
    named = [(FAMILIES.get(name, name), count) for name, count in amounts(text).items()]
    parts = [[f"{n} {name}" for name, n in named if (name in RESOURCES) == lies] for lies in (False, True)]
    return [" and ".join(part) or "nothing" for part in parts]


def wealth(game):
    """What the first seat has. Skills, and workers that are not green, count by family."""
    found = {"contract": len(game.table.players[0].cards)}
    for index, count in goods_in(game.table.pieces_of(0)):
        kind = RULES.pieces.kinds[index]
        name = kind.family.id if kind.blind else kind.id
        found[name] = found.get(name, 0) + count
    return found


def ends_of(game):
    """Every way in which the first seat can finish what it began, declining what is optional."""
    if game.seat != 0 or "pass" in map(str, game.legal_moves()):
        yield game
        return
    for move in ["done"] if game.decision.is_optional else game.legal_moves():
        twin = game.copy()
        twin.play(move)
        yield from ends_of(twin)


def test_the_pieces_and_the_decks():
    counts = {kind.id: kind.count for kind in RULES.pieces.kinds}
    assert [counts[name] for name in ("sheep", "pig", "cow", "wheat")] == [32, 24, 12, 30]
    decks = [RULES.decks[one.deck].id for one in RULES.tiles]
    assert [decks.count(deck) for deck in ("contract", "extension", "cabin")] == [36, 18, 6]


def test_every_face_is_in_these_tables():
    old = combined("tabletop").tile_ids
    faces = {one.id for one in RULES.tiles if one.sort == "tile" and one.id not in old}
    assert faces == {*USES, *CARGO, *(name for deck in EDGES.values() for name in deck)}


def test_every_tile_without_a_plain_use_is_in_a_scenario_of_its_pack():
    words = {
        word
        for pack in EXPANSIONS
        for word in re.findall(r"\w+", (ROOT / "tiles" / pack / "tests.yaml").read_text("utf-8"))
    }
    assert {*CARGO, *(name for deck in EDGES.values() for name in deck)} - words == set()


def test_decks_and_edges():
    def edges(mask):
        return "".join(str(side + 1) for side in DIRECTIONS[mask])

    for deck, tiles in (EDGES | {"boat": dict.fromkeys(CARGO, ("", "14"))}).items():
        for name, expected in tiles.items():
            one = tile(name)
            assert (RULES.decks[one.deck].id, edges(one.roads), edges(one.water)) == (deck, *expected), name
    for name, (deck, *_) in USES.items():
        assert RULES.decks[tile(name).deck].id == deck, name
        assert tile(name).roads.bit_count() == {"spring": 4, "summer": 3, "autumn": 2}[deck], name
    for number in "567":
        assert tile(f"boat_{number}a").other_face == tile(f"boat_{number}b").index


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("name", USES)
def test_what_a_use_gives(name, upgraded):
    village = ["home_1", {"tile": name, "at": [0, -2], "upgraded": upgraded}]
    given = {"players": [{"screen": "1 red and 1 saw", "village": village}, {"screen": "1 start_marker"}]}
    game = play(RULES, given | {"start": "P1"}, f"P1 scores {USES[name][3] * upgraded}")
    before = wealth(game) | {"worker": 0}
    game.play(f"use {name} 1 red")
    gains = set()
    for after in map(wealth, ends_of(game)):
        changes = {thing: after.get(thing, 0) - before.get(thing, 0) for thing in {*after, *before}}
        gains.add(frozenset(change for change in changes.items() if change[1]))
    assert gains == {frozenset(amounts(way).items()) for way in USES[name][1 + upgraded].split(" | ")}


@pytest.mark.parametrize(
    ("name", "upgraded", "points"),
    [
        ("sheep_shelter", False, 2), ("sheep_shelter", True, 4),
        ("developer", False, 2), ("developer", True, 3),
        ("talton_lodge", False, 3), ("talton_lodge", True, 6),
        ("sorcerer", False, 0), ("sorcerer", True, 5),
    ],
)  # fmt: skip
def test_both_sides_of_the_other_tiles_score(name, upgraded, points):
    placed = {"tile": name, "at": [0, -1], "upgraded": upgraded}
    if name == "sheep_shelter":
        placed["fields"] = {1: "2 sheep"}
    assert score_of({"village": ["home_1", placed, {"tile": "tavern", "at": [0, 3]}]}) == points


def score_of(player, players=2):
    return total_score(read_position({"players": [player, *[{}] * (players - 1)]}, RULES, False), 0)


def test_the_paddock_transports_three_and_upgrades_one():
    for side in tile("paddock").sides:
        assert re.search(r"transport.* 3 .*upgrade.* 1 ", english(side.use))


def test_upgrade_costs():
    assert {name: lots(tile(name).cost) for name in COSTS} == {name: amounts(COSTS[name]) for name in COSTS}


@pytest.mark.parametrize(
    ("colour", "number", "cost"),
    [(colour, at, cost) for colour, costs in EXTENSIONS.items() for at, cost in enumerate(costs, 1)],
)
def test_an_extension(colour, number, cost):
    name, (screen, holds) = f"{colour}_extension_{number}", pieces(cost)
    assert lots(tile(name).cost) == amounts(cost)
    village = ["home_1", {"tile": "miner", "at": [0, -1], "upgraded": True, "holds": holds}]
    screen = "1 red" if screen == "nothing" else f"{screen} and 1 red"
    rival = {"screen": "1 start_marker and 1 blue and 1 red and 1 yellow and 1 green"}
    play(
        RULES,
        {"start": "P1", "players": [{"screen": screen, "village": village}, rival]},
        *("P1 use home_1 1 red", f"P1 upgrade miner with {name}", "P1 has nothing", "P1 scores 6"),
        *(f"P2 cannot use miner 1 {other}" for other in EXTENSIONS if other != colour),
        f"P2 use miner 1 {colour}",
    )


@pytest.mark.parametrize(("number", "needs"), list(enumerate(CONTRACTS, 1)))
def test_a_contract(number, needs):
    name, (screen, holds) = f"contract_{number}", pieces(needs)
    assert lots(tile(name).front.score[0].goods) == amounts(needs)
    assert score_of({"cards": [name], "screen": screen, "village": [{"tile": "home_1", "holds": holds}]}) == 7

    given = {"start": "P1", "players": [{"cards": [name]}, {"screen": "1 start_marker"}]}
    ends = list(ends_of(play(RULES, given, f"P1 do {name}")))
    bought = {RULES.names.goods_text(goods_in(end.table.pieces_of(0))) for end in ends}
    kinds = [kind.id for kind in RULES.pieces.kinds if kind.id != "start_marker"]
    assert bought == {f"1 {kind}" for kind in kinds if number == 13 or kind in amounts(needs)}
    assert all(position_of(end.table)["discards"] == [name] and end.seat == 0 for end in ends)


@cache
def boats_of_the_variant(season):
    table = read_position({"season": season, "players": [{}] * 6}, combined("merchants_variant"), True)
    return position_of(table)["boats"]


@pytest.mark.parametrize("boat", CARGO)
def test_a_cargo(boat):
    counts, extra = CARGO[boat]
    for season, (workers, skills) in zip(("spring", "summer", "autumn"), counts, strict=True):
        found = dict.fromkeys(("worker", "skill"), 0)
        for count, name in re.findall(r"(\d+ )?([a-z]+)\w*(?: and |$)", boats_of_the_variant(season)[boat]):
            kind = next((kind for kind in RULES.pieces.kinds if kind.id == name and kind.blind), None)
            name = kind.family.id if kind else name
            found[name] = found.get(name, 0) + int(count or 1)
        assert found == {"worker": workers, "skill": skills, extra: 1}, season


def icons_of(name, upgraded=False, players=2):
    village = ["home_1", {"tile": name, "at": [0, 3], "upgraded": upgraded}]
    lodge = {"tile": "talton_lodge", "at": [0, -3]}
    return score_of({"village": [*village, lodge]}, players) - score_of({"village": village}, players)


def test_worker_icons():
    expected = {name: icons for icons, names in WORKER_ICONS.items() for name in names.split()}
    numbered = {one.id for one in RULES.tiles if any(side.numbers for side in one.sides)}
    assert {name for name in numbered if not name.startswith("turn_order")} == set(expected)
    for name, icons in expected.items():
        assert tuple(icons_of(name, bool(side)) for side in range(len(icons))) == icons, name


@pytest.mark.parametrize(("players", "last"), [(2, 1), (3, 2), (4, 3), (5, 4), (6, 4)])
def test_only_the_turn_order_tile_with_the_marker_shows_a_worker(players, last):
    icons = [icons_of(f"turn_order_{number}", players=players) for number in range(1, last + 1)]
    assert icons == [0] * (last - 1) + [1]
