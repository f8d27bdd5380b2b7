from dataclasses import replace
from itertools import combinations
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kfdsl.packs.load import load
from kfdsl.render.drawing.shapes import RADIUS, corners
from kfdsl.render.measures import LARGEST_SIZE, SMALLEST_SIZE
from kfdsl.render.sheets.pages import MARGIN, PAPERS, BackPrinting, SheetLayout
from kfdsl.render.tile.cutouts import cutouts_of

sheets = st.builds(
    lambda paper, size: SheetLayout(*paper, size),
    st.sampled_from(list(PAPERS.values())),
    st.floats(SMALLEST_SIZE, LARGEST_SIZE),
)
quick = settings(max_examples=30, deadline=None, derandomize=True)


def outline(sheet, centre):
    return [(centre[0] + x, centre[1] + y) for x, y in corners(RADIUS * sheet.scale)]


def side_of(cut, point):
    (x1, y1), (x2, y2) = cut
    return round(((x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)) / dist(*cut), 2)


@quick
@given(sheets)
def test_tiles_keep_within_the_margins_and_apart(sheet):
    assert sheet.fronts()
    for x, y in (corner for centre in sheet.fronts() for corner in outline(sheet, centre)):
        assert min(x, y, sheet.width - x, sheet.height - y) >= MARGIN - 1e-6
    assert all(dist(*pair) >= 2 * RADIUS * sheet.scale - 1e-6 for pair in combinations(sheet.fronts(), 2))


@quick
@given(sheets, st.sampled_from([0, 1, 3, 10]), st.sampled_from(BackPrinting))
def test_the_cuts_free_every_tile_and_cross_none(sheet, bleed, backs):
    sheet = replace(sheet, bleed=bleed, backs=backs)
    cuts = list(sheet.cuts(sheet.fronts()))
    for centre in sheet.fronts():
        sides = [[side_of(cut, corner) for corner in outline(sheet, centre)] for cut in cuts]
        assert all(min(side) >= 0 or max(side) <= 0 for side in sides)
        assert sum(side.count(0) == 2 for side in sides) == 6


@pytest.mark.parametrize(("paper", "tiles"), [("a4", 13), ("letter", 10)])
def test_the_tiles_on_a_sheet(paper, tiles):
    assert len(SheetLayout(*PAPERS[paper], 55).fronts()) == tiles


def test_two_faces_share_a_card_whichever_is_wanted(base):
    [cutout] = cutouts_of(base, {base.tile_ids["boat_1b"]})
    assert (cutout.front.id, cutout.other_face.id) == ("boat_1a", "boat_1b")
    assert len(cutouts_of(base, range(len(base.tiles)))) == 64


def test_a_face_that_can_be_upgraded_needs_a_card_of_its_own():
    rules = load({"extends": "base", "change": {"boat_1b": {"upgraded": {"cost": "1 gold", "score": 3}}}})
    cutouts = cutouts_of(rules, {rules.tile_ids["boat_1a"], rules.tile_ids["boat_1b"]})
    assert [(cutout.front.id, cutout.other_face) for cutout in cutouts] == [
        ("boat_1a", None),
        ("boat_1b", None),
    ]
