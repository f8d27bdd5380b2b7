from itertools import permutations
from pathlib import Path

import pytest
from PIL import Image
from ruamel.yaml import YAML

from kfdsl.packs.explanations import catalogue
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.lints import CODES, check_pack
from tests.generated import generated_pack

CLAY = "pieces: {clay: {family: resource, count: 9}}\n"


def codes(pack):
    checked = check_pack(pack)
    assert checked.ruleset, checked.diagnostics
    return [warning.code for warning in checked.diagnostics]


def kiln(fields, rest=""):
    tile = {"deck": "summer", "roads": [1, 2]} | YAML(typ="safe").load(f"{{{fields}}}")
    if not tile.keys() & {"use", "score", "ability", "upgraded"}:
        tile["score"] = 1
    return {"extends": "base", "tiles": {"kiln": tile}} | (YAML(typ="safe").load(rest) or {})


def upgrade(front, back):
    return kiln(f"{front}, upgraded: {{cost: 1 saw, {back}}}")


@pytest.mark.parametrize("name", shipped_packs())
def test_shipped_packs_are_clean(name):
    assert codes(name) == []


@pytest.mark.parametrize("packs", list(permutations(["farmers", "merchants", "promos"])), ids="+".join)
def test_the_expansions_are_clean_together(packs):
    assert codes({"extends": list(packs)}) == []


@pytest.mark.parametrize("code", CODES)
def test_a_warning_points_into_the_pack_and_can_be_allowed(code, write):
    pack = YAML(typ="safe").load(str(catalogue()[code].wrong))
    [warning] = check_pack(write(catalogue()[code].wrong)).diagnostics
    assert (warning.code, warning.severity, Path(warning.span.file).name) == (code, "warning", "pack.yaml")
    assert warning.help
    tiles = pack.get("tiles") or pack.setdefault("change", {"barn": {}})
    list(tiles.values())[-1]["allow"] = code.replace("-", " ").title()
    assert codes(pack) == []


@pytest.mark.parametrize(
    ("front", "back"),
    [
        ("score: 5", "score: 3"),
        ("score: 5", "score: none"),
        ("score: [2, 3]", "score: 4"),
        ("score: 3 per iron here", "score: 2 per iron here"),
        ("score: 3 per 2 iron", "score: 3 per 3 iron"),
        ("score: 3 per iron", "score: 3 per iron at most 2 times"),
        ("score: 2 * count(tiles)", "score: count(tiles)"),
        ("use: produce 3 wood", "use: produce 1 wood"),
        ("use: produce 3 wood and 1 gold", "use: produce 3 wood"),
        ("use: produce 3 wood, score: 2", "use: none"),
        ("use: produce 3 wood, score: 2", "use: produce 2 wood, score: 1"),
        ("use: produce 1 wood or 1 iron", "use: produce 1 iron"),
        ("use: produce 1 wood", "use: pay 1 saw then produce 1 wood"),
        ("use: pay 1 saw then produce 1 wood", "use: pay 2 saws then produce 1 wood"),
        ("use: transport 3 then upgrade 1", "use: transport 3"),
        ("use: up to 3 times (gain 1 point)", "use: up to 2 times (gain 1 point)"),
        ("ability: on outbid do gain 2 points", "ability: on outbid do gain 1 point"),
        ("ability: wood counts as iron when paying", "ability: none"),
    ],
)
def test_a_worse_side_is_found_and_the_reverse_is_not(front, back):
    assert codes(upgrade(front, back)) == ["worse-upgrade"]
    if "none" not in back:
        assert codes(upgrade(back, front)) == []


@pytest.mark.parametrize(
    ("front", "back"),
    [
        ("use: produce 3 wood", "use: produce 1 wood, score: 3"),
        ("use: produce 3 wood", "use: produce 1 gold"),
        ("use: produce 3 wood", "use: none, score: 8"),
        ("score: -3", "score: none"),
        ("score: -1 * count(wood)", "score: none"),
        ("score: 5", "score: 1 per wood"),
        ("ability: on season end do gain -1 point", "ability: none"),
        ("ability: rule use.max -= 1", "ability: none"),
        ("use: produce 2 wood then each rival (produce 1 wood)", "use: produce 2 wood"),
        ("score: 1, ability: on upgrade do gain 9 points", "score: 0"),
    ],
)
def test_a_side_that_trades_one_good_for_another_is_fine(front, back):
    assert codes(upgrade(front, back)) == []


@pytest.mark.parametrize(
    ("use", "is_free"),
    [
        ("pay 1 wood then produce 2 wood", True),
        ("pay 1 wood then produce 2 wood at home", True),
        ("pay 1 wood then produce 2 wood anywhere", True),
        ("pay 1 wood then produce 2 any resources", True),
        ("pay 1 resource then produce 2 any resources", True),
        ("pay 1 saw then produce 1 saw then gain 1 point", True),
        ("pay 1 saw then (produce 2 saws or produce 1 gold)", True),
        ("up to 3 times (pay 1 gold then produce 1 gold and 1 iron)", True),
        ("may (pay 1 wood) then gain 3 points", True),
        ("produce 2 gold then pay 1 wood", True),
        ("pay 1 wood then produce 1 any resource", False),
        ("pay 2 wood then produce 1 wood and 2 gold", False),
        ("pay 1 wood and 1 saw then produce 3 wood", False),
        ("pay 1 wood then pay 1 saw then produce 3 wood", False),
        ("pay 1 worker then produce 2 random workers", False),
        ("pay 1 worker then produce 2 green", False),
        ("pay 1 wood then produce 2 wood here", False),
        ("pay 1 wood then produce 2 wood then each rival (produce 1 wood)", False),
        ("produce 3 random skills then pay 1 skill", False),
        ("gain count(wood) points then pay all wood", False),
    ],
)
def test_free_trades(use, is_free):
    assert codes(kiln(f"use: {use}")) == ["free-trade"] * is_free


@pytest.mark.parametrize(
    ("pack", "found"),
    [
        (kiln("players: [7]"), ["never-offered"]),
        (kiln("deck: spare", "decks: {spare: {}}"), ["never-offered"]),
        (
            kiln("deck: spare", "decks: {spare: {}}\nroutines: {deal_hands: [deal 0 from spare]}"),
            ["never-offered"],
        ),
        ({"extends": "base", "seasons": {"summer": None}}, []),
        ({"extends": "base", "seasons": {"winter": None}}, []),
        ({"extends": "base", "players": [2, 3]}, []),
        (kiln("use: pay 17 saws then gain 50 points"), ["never-used"]),
        (kiln("use: pay 16 saws then gain 50 points"), []),
        (kiln("use: pay 1 clay then gain 1 point", CLAY), ["never-used"]),
        (kiln("use: (pay 1 clay or 1 wood) then gain 1 point", CLAY), []),
        (
            kiln(
                "use: pay 1 clay then gain 1 point", CLAY + "abilities: {a: gold counts as clay when paying}"
            ),
            [],
        ),
        (kiln("use: up to 2 times (pay 1 clay then gain 1 point)", CLAY), ["never-used"]),
        (kiln("use: each rival (pay 1 clay)", CLAY), []),
        (kiln("use: pay 2 clay then produce 1 clay", CLAY), ["never-used"]),
        (kiln("use: gain 1 point, rules: {use.times: 0}"), ["never-used"]),
        ({"extends": "base", "rules": {"use.max": 0}}, ["never-used"]),
        (kiln("deck: boat, use: gain 1 point"), ["never-used"]),
        (kiln("deck: winter, use: gain 1 point"), []),
        (kiln("use: produce 1 any resource, upgraded: {cost: 1 clay, score: 3}", CLAY), []),
        (kiln("upgraded: {cost: 1 resource, score: 3}", CLAY), []),
        (kiln("deck: boat, upgraded: {cost: 1 saw, score: 3}"), ["late-upgrade"]),
        (
            kiln("deck: autumn, upgraded: {cost: 1 saw, score: 3}", "seasons: {winter: null}"),
            ["late-upgrade"],
        ),
        (
            kiln(
                "deck: winter, upgraded: {cost: 1 saw, score: 3}",
                "abilities: {a: on season end do upgrade 1}",
            ),
            [],
        ),
        (kiln("roads: none, use: produce 1 wood, upgraded: {cost: 1 wood, score: 3}"), []),
        (kiln("roads: none, upgraded: {cost: 1 saw, score: 3}"), []),
        (kiln("roads: none, upgraded: {cost: 1 wood, score: 3}", "rules: {transport.over: any}"), []),
        (kiln("roads: none, water: [1, 2, 3, 4, 5, 6]"), []),
        (kiln("deck: winter, roads: [1], score: 12"), ["twin-tiles"]),
        (kiln("deck: winter, roads: [1, 2], score: 12"), []),
        (kiln("score: 3, copies: 3"), []),
        ({"extends": "base", "change": {"apothecary": {"score": 12}}}, ["twin-tiles"]),
        ({"extends": "base", "remove": ["keythedral"]}, ["short-deck"]),
        ({"extends": "base", "remove": ["flipper"]}, ["short-deck"]),
        ({"extends": "base", "remove": ["well", "inn"]}, []),
    ],
)
def test_what_is_found(pack, found):
    assert codes(pack) == found


def test_a_tile_whose_edges_no_village_shows():
    dry = {f"home_{number}": {"water": "none"} for number in range(1, 7)}
    boats = [tile.id for tile in check_pack("base").ruleset.tiles if tile.water and tile.id not in dry]
    pack = kiln("roads: none, water: [1, 2, 3, 4, 5, 6]") | {
        "change": dry | {id: {"water": "none"} for id in boats}
    }
    assert codes(pack) == ["never-placed"]
    assert codes(pack | {"rules": {"build.match_edges": False}}) == []


def test_a_short_deck_is_blamed_on_the_step_that_the_pack_wrote(write):
    [warning] = check_pack(
        write("extends: base\nroutines:\n  deal_hands:\n    - deal 3 from winter\n")
    ).diagnostics
    assert warning.span.line == 4
    assert warning.message.endswith("for 5 or 6 players: a game of 6 draws 18 tiles from it, and it has 12")


def test_a_misspelt_param_gets_a_guess():
    [warning] = check_pack({"extends": "base", "params": {"starting_wokers": 9}}).diagnostics
    assert warning.help == 'did you mean "starting_workers"?'


def test_an_unknown_code_is_reported_at_its_word(write):
    pack = write("extends: base\nchange:\n  well:\n    allow: twin-tiles, late-upgrad\n")
    [warning] = check_pack(pack).diagnostics
    assert (warning.code, warning.span.column, warning.fix.replacement) == (
        "unknown-warning",
        24,
        "late-upgrade",
    )


def test_a_setting_is_linted_too():
    [warning] = check_pack("base", ["well.score=9"]).diagnostics
    assert (warning.code, warning.span.file) == ("worse-upgrade", "--set well.score=9")


def test_a_pack_with_errors_gets_no_warnings():
    assert [
        each.code for each in check_pack(kiln("use: produce 1 wod", "params: {a_lot: 9}")).diagnostics
    ] == ["unknown-piece"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_allowing_every_code_silences_a_generated_pack(seed):
    pack = generated_pack(seed)
    assert set(codes(pack)) <= set(CODES)
    for tile in check_pack(pack).ruleset.tiles:
        if tile.copy_of is None:
            pack.setdefault("change", {}).setdefault(tile.id, {})["allow"] = list(CODES)
    assert codes(pack) == []


@pytest.mark.parametrize(
    ("tags", "guess"),
    [
        (["qay", "quay", "quay"], "quay"),
        (["Baot"], "boat"),
        (["sumer"], "summer"),
        (["farm", "shrine"], None),
        (["mine", "wine", "goat"], None),
        (["tier_1", "tier_2", "tier_2"], None),
    ],
)
def test_a_tag_is_stray_only_beside_a_likelier_one(tags, guess):
    change = {tile: {"tags": tag} for tile, tag in zip(("well", "inn", "barn"), tags, strict=False)}
    found = check_pack({"extends": "base", "change": change}).diagnostics
    assert [(each.code, each.fix.replacement, each.fix.certain) for each in found] == (
        [("stray-tag", guess, False)] if guess else []
    )


@pytest.mark.parametrize(("section", "id"), [("pieces", "gold"), ("families", "skill"), ("decks", "summer")])
def test_an_unknown_icon_gets_a_guess_or_the_whole_list(section, id):
    def helps(icon):
        pack = {"extends": "base", section: {id: {"icon": icon}}}
        return [warning.help for warning in check_pack(pack).diagnostics]

    assert (helps("Crown"), helps("crwn"), helps(None)) == ([], ['did you mean "crown"?'], [])
    assert "hammer, key, coin" in helps("xylophone")[0]


def test_art_must_be_a_picture(write):
    pack = Path(write("extends: base\nchange: {well: {art: well.png}}\n"))
    pack.with_name("well.png").write_text("<svg/>")
    assert codes(pack) == ["unreadable-art"]
    Image.new("RGB", (2, 2)).save(pack.with_name("well.png"))
    assert codes(pack) == []


def test_a_price_alone_in_brackets_is_a_free_trade():
    assert codes(kiln("use: (pay 1 saw) then produce 1 gold")) == ["free-trade"]
