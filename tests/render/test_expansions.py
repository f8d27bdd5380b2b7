import json
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from kfdsl.packs.lints import check_pack
from kfdsl.packs.load import load, open_pack
from kfdsl.render import Art, read_art, tile_svg
from kfdsl.render.drawing.lettering import width_of
from kfdsl.render.drawing.shapes import Label
from kfdsl.render.export.images import ImageSize, png_files
from kfdsl.render.export.tabletop_simulator import tts_files
from kfdsl.render.selection import Components, changed_since
from kfdsl.render.sheets.pages import PAPERS, SheetLayout
from kfdsl.render.sheets.printing import printout
from kfdsl.render.tile.outlines import OUTLINES
from kfdsl.render.tile.tiles import tile_drawing
from kfdsl.table.pack_payload import tile_cards
from tests.render.drawings import flattened, labels

ALL = ["farmers", "merchants", "promos"]


@pytest.fixture(scope="module")
def rules():
    return load({"extends": ALL})


def selection(rules, *ids):
    return Components({rules.tile_ids[id] for id in ids})


def text(rules, id, **how):
    return " ".join(labels(rules, id, **how))


def test_nothing_is_cut_short_and_nothing_leaves_a_card_or_an_attachment(rules, base):
    for tile in (tile for tile in rules.tiles if tile.id not in base.tile_ids or tile.front.numbers):
        outline = OUTLINES[tile.sort]
        for label, transform in flattened(tile_drawing(rules, tile)):
            if isinstance(label, Label):
                x, y = transform.transformPoint((label.x, label.y))
                half = width_of(label.text, label.size) * transform.xx / 2
                assert label.text != "[…]", tile.id
                assert abs(x) + half < outline.width / 2 - 3 and abs(y) < outline.height / 2 - 3, tile.id


@pytest.mark.parametrize(
    ("id", "says"),
    [
        ("contract_14", "Contract 14 7 once for + in your turn: /"),
        ("red_extension_3", "Red extension 3 \u00d72 only R : +"),
        ("white_wind_ii", "10 for each finished instead of 7"),
        ("hillside", "Hillside 1 for each tile that its reaches"),
        ("turn_order_2", "worker icons: 1 with 3 players"),
    ],
)
def test_a_face_says(rules, id, says):
    assert says in text(rules, id)


def test_a_number_that_is_added_up_is_printed_on_each_side(rules):
    assert [text(rules, "tavern", upgraded=side)[-15:] for side in (False, True)] == [
        "worker icons: 3",
        "worker icons: 4",
    ]


def test_a_sides_own_number_is_printed_where_it_is_used():
    kiln = {"deck": "spring", "numbers": {"yield": 2}, "use": "produce (yield) wood"}
    rules = load(
        {
            "extends": "base",
            "tiles": {"kiln": kiln | {"upgraded": {"cost": "1 gold", "numbers": {"yield": 5}}}},
        }
    )
    assert (text(rules, "kiln"), text(rules, "kiln", upgraded=True)) == ("Kiln 2 5", "Kiln 5")


def test_a_sides_own_number_that_varies_is_printed_as_what_it_comes_to():
    kiln = {"deck": "spring", "numbers": {"yield": "players"}, "use": "produce (yield) wood"}
    assert text(load({"extends": "base", "tiles": {"kiln": kiln}}), "kiln") == "Kiln 1 for each player"


def test_only_a_tag_that_players_count_is_printed():
    assert labels(load("farmers_variant"), "boat_5a")[:2] == ["boat", "Boat"]


@pytest.mark.parametrize(
    ("id", "change"),
    [
        ("turn_order_1", {"turn_order_2": {"order": 1}}),
        ("bakery", {"well": {"score": "count(tiles where farm)"}}),
        ("weaver", {"well": {"score": "sheep_points"}}),
    ],
)
def test_the_studio_learns_that_another_tile_changed_a_picture(id, change):
    both = load("farmers"), load({"extends": "farmers", "change": change})
    assert len({text(rules, id) for rules in both}) == 2
    assert len({tile_cards(rules, Art())[id]["look"] for rules in both}) == 2


def test_a_text_takes_the_place_of_the_signs():
    stable = {"text": "Dwa kroki", "upgraded": {"text": "Cztery kroki"}}
    rules = load({"extends": "base", "change": {"stable": stable}, "pieces": {"red": {"name": "czerwony"}}})
    assert text(rules, "stable") == "Stable Dwa kroki + Cztery kroki 5"
    assert text(rules, "stable", upgraded=True) == "Stable Cztery kroki 5"
    assert text(rules, "fair").startswith("Fair C G")


@pytest.mark.parametrize(
    "changes",
    [
        {"change": {"inn": {"text": "陶"}}},
        {"change": {"inn": {"upgraded": {"text": "陶"}}}},
        {"pieces": {"red": {"plural": "陶"}}},
        {"families": {"skill": {"name": "陶"}}},
    ],
)
def test_unprintable_letters_are_found_in_a_translation(changes):
    assert [each.code for each in check_pack({"extends": "base", **changes}).diagnostics] == [
        "unprintable-letters"
    ]


def test_each_shape_has_a_sheet_of_its_own_and_the_key_explains_the_new_signs(rules, base):
    def printed(rules, *ids):
        made = printout(rules, selection(rules, *ids), SheetLayout(*PAPERS["a4"], 55), Art())
        pages = PdfReader(BytesIO(made.pdf)).pages
        return made.contents, " ".join(" ".join(page.extract_text() for page in pages).split())

    contents, said = printed(rules, "dairy", "contract_1", "contract_2", "red_extension_1")
    assert contents == "1 tile, 2 cards and 1 attachment on 3 sheets, and the text"
    meanings = (
        "a field: grass",
        "discard this card ",
        "the cost of this attachment",
        "for each field with pigs",
    )
    assert [meaning for meaning in meanings if meaning not in said] == []
    assert "a field" not in printed(base, "well")[1]


def test_new_cards_attachments_and_animals_count_as_changes(rules):
    changed = changed_since(load("tabletop"), rules)
    assert {rules.tile_ids[id] for id in ("contract_36", "cabin_6", "dairy")} <= set(changed.tiles)
    assert {kind.id for kind in changed.pieces} == {"sheep", "pig", "cow", "wheat"}


def test_cards_are_card_shaped_and_their_backs_tell_nothing(rules):
    files = png_files(rules, selection(rules, "contract_1", "contract_2"), Art(), ImageSize(55, 40))
    assert Image.open(BytesIO(files["contract_1.png"])).size == (65, 100)
    assert files["contract_1_back.png"] == files["contract_2_back.png"]
    card = rules.tiles[rules.tile_ids["contract_1"]]
    assert ElementTree.fromstring(tile_svg(rules, card)).get("viewBox") == "-65 -100 130 200"


def test_cards_and_attachments_go_to_tabletop_simulator(rules):
    files = tts_files(rules, selection(rules, "contract_1", "contract_2", "cabin"), Art(), "file:///x")
    cards, [cabin] = (bag["ContainedObjects"] for bag in json.loads(files["this_pack.json"])["ObjectStates"])
    assert [(card["Name"], card["CardID"], *card["CustomDeck"]) for card in cards] == [
        ("CardCustom", 100, "1"),
        ("CardCustom", 200, "2"),
    ]
    assert cards[0]["CustomDeck"]["1"]["BackURL"] == cards[1]["CustomDeck"]["2"]["BackURL"]
    assert [(card["Hands"], card["Transform"]["rotZ"]) for card in cards] == [(True, 180)] * 2
    assert cabin["CustomImage"]["CustomTile"]["Type"] == 0


def test_art_on_a_card_is_cut_to_the_card(tmp_path):
    Image.new("RGB", (30, 30), "red").save(tmp_path / "art.png")
    (tmp_path / "mine.yaml").write_text("extends: merchants\nchange: {contract_1: {art: art.png}}\n")
    pack = open_pack(tmp_path / "mine.yaml")
    picture = Image.open(BytesIO(read_art(pack)[0].pictures["contract_1"]))
    assert (picture.size, picture.getpixel((0, 0))) == ((260, 400), (255, 0, 0, 255))
