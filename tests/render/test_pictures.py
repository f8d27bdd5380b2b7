from dataclasses import replace
from math import hypot
from pathlib import Path
from xml.etree import ElementTree

import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path
from hypothesis import given, settings
from hypothesis import strategies as st

from kfdsl.packs.load import load, open_pack
from kfdsl.render import piece_svg, sheet_svg, tile_svg
from kfdsl.render.drawing.lettering import width_of
from kfdsl.render.drawing.palette import ROAD, WATER
from kfdsl.render.drawing.shapes import APOTHEM, Label, VectorPath, around
from kfdsl.render.tile.line_fitting import CONTENT_RADIUS, PADDING, SMALLEST, SignBand, fitted
from kfdsl.render.tile.signs import words
from kfdsl.render.tile.tiles import tile_drawing
from tests.generated import generated_pack
from tests.render.drawings import flattened, labels

SVG = "{http://www.w3.org/2000/svg}"
PACKS = [
    "harbour",
    Path(__file__).parents[1] / "cases/language.yaml",
    Path(__file__).with_name("awkward.yaml"),
]


def reach(x, y):
    """How far a point lies towards the nearest edge."""
    return max(x * across + y * down for across, down in (around(1, 60 * edge) for edge in range(6)))


def edges_painted(drawing, colour):
    edges = set()
    for part, transform in flattened(drawing):
        if isinstance(part, VectorPath) and part.fill == colour:
            pen = BoundsPen(None)
            parse_path(part.path, TransformPen(pen, transform))
            left, top, right, bottom = pen.bounds
            x, y = (left + right) / 2, (top + bottom) / 2
            if hypot(x, y) > 20:
                edges.add(
                    min(range(6), key=lambda n: hypot(around(45, 60 * n)[0] - x, around(45, 60 * n)[1] - y))
                    + 1
                )
    return edges


@pytest.mark.parametrize(
    ("turn", "roads", "water"), [(0, {1, 2}, {3, 4}), (1, {2, 3}, {4, 5}), (5, {6, 1}, {2, 3})]
)
def test_roads_and_water_turn_clockwise_and_the_content_stays(awkward, turn, roads, water):
    tile = awkward.tiles[awkward.tile_ids["polish"]]
    drawing = tile_drawing(awkward, tile, turn=turn)
    assert (edges_painted(drawing, ROAD), edges_painted(drawing, WATER)) == (roads, water)
    written, upright = (
        [pair for pair in flattened(each) if isinstance(pair[0], Label)]
        for each in (drawing, tile_drawing(awkward, tile))
    )
    assert written == upright


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: Path(pack).stem)
def test_all_text_lies_on_the_tile_and_clear_of_its_edges(pack):
    rules = load(pack)
    for tile in rules.tiles:
        for upgraded in {False, bool(tile.back)}:
            for part, transform in flattened(tile_drawing(rules, tile, upgraded)):
                if isinstance(part, Label):
                    half = width_of(part.text, part.size) / 2, part.size * 0.35
                    box = [(part.x + i * half[0], part.y + j * half[1]) for i in (-1, 1) for j in (-1, 1)]
                    assert max(reach(*corner) for corner in transform.transformPoints(box)) < APOTHEM - 3, (
                        tile.id
                    )


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text("Wil łm", min_size=1, max_size=300).filter(str.strip), min_size=1, max_size=4))
def test_any_text_fits_its_band(paragraphs):
    band = SignBand(-33, 40, largest=1.3)
    block, scale, _ = fitted([words(text) for text in paragraphs], band, "#000000")
    x, y = block.width * scale / 2 + PADDING, block.height * scale / 2 + PADDING
    assert y <= 36.5 + 1e-9
    assert reach(x, band.middle + y) <= CONTENT_RADIUS * APOTHEM / 100 + 1e-9
    assert scale >= SMALLEST or sum(len(line.signs) for line in block.lines) <= 2


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_grammar_can_say_is_drawn(seed):
    rules = open_pack(generated_pack(seed)).ruleset
    assert len(ElementTree.fromstring(sheet_svg(rules, rules.tiles[68:]))) > 2


def test_only_what_cannot_be_read_is_cut_short(awkward):
    assert "[…]" in labels(awkward, "endless")
    assert "[…]" in labels(awkward, "wordy", upgraded=True)
    four_sentences = {
        "extends": str(Path(__file__).with_name("awkward.yaml")),
        "change": {"wordy": {"use": "none"}},
    }
    assert "[…]" not in labels(load(four_sentences), "wordy", upgraded=True)
    harbour = load("harbour")
    assert not any(
        "[…]" in labels(harbour, tile.id, upgraded=side) for tile in harbour.tiles for side in (False, True)
    )


def test_a_front_shows_its_upgrade_and_the_upgraded_side_only_itself(base):
    assert labels(base, "stable") == ["Stable", "2", "&", "1", "+", "4", "&", "2", "5"]
    assert labels(base, "stable", upgraded=True) == ["Stable", "4", "&", "2", "5"]


def test_a_boat_shows_each_cargo_once(base):
    assert "".join(labels(base, "ianvincible")) == "Ianvincible5:5?+?:3?+?"


def test_tags_and_player_counts_are_shown(base):
    assert labels(base, "turn_order_3")[:2] == ["4\u20136", "players"]
    assert labels(base, "boat_1a")[0] == "boat"


def test_pictures_can_share_a_strict_page_and_names_stay_text(awkward):
    pictures = [
        sheet_svg(awkward, ["markup", "foreign", "barge"]),
        piece_svg(awkward, "cow"),
    ]
    elements = [element for picture in pictures for element in ElementTree.fromstring(picture).iter()]
    assert {element.tag.removeprefix(SVG) for element in elements} == {
        "svg",
        "title",
        "desc",
        "g",
        "path",
        "text",
    }
    assert not {name for element in elements for name in element.attrib} & {"id", "style", "class", "href"}
    markup = awkward.tiles[awkward.tile_ids["markup"]]
    assert ElementTree.fromstring(tile_svg(awkward, markup))[0].text == '<script>alert("x")</script>'


def test_control_characters_do_not_spoil_the_file(base):
    well = replace(base.tiles[base.tile_ids["well"]], name="Deep\u202e\x1b well\ufffe")
    assert ElementTree.fromstring(tile_svg(base, well))[0].text == "Deep well"


def test_a_sheet_has_both_sides_of_each_tile(base):
    sheet = sheet_svg(base, ["well", "keythedral"], columns=2)
    assert (sheet.count('aria-label="Well"'), sheet.count('aria-label="Keythedral"')) == (2, 1)
