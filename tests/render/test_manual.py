"""The pictures in the manual. To draw them again: python -m tests.render.test_manual"""

import pytest

from kfdsl.packs.load import load
from kfdsl.render import sheet_svg
from kfdsl.render.drawing.icons import ICONS, painted
from kfdsl.render.drawing.palette import INK, PAPER, TIMBER
from kfdsl.render.drawing.shapes import Label, VectorPath, placed, rounded
from kfdsl.render.drawing.svg import document
from tests.folders import ROOT

DOCS = ROOT / "docs"


def tiles():
    ids = ["workshop", "tavern", "barn", "sailors_rest", "keyflower", "scribes"]
    return sheet_svg(load("harbour"), ids, columns=5)


def expansions():
    ids = ["dairy", "emporium", "contract_14", "red_extension_3"]
    return sheet_svg(load({"extends": ["farmers", "merchants", "promos"], "name": "Expansions"}), ids)


def icons():
    cells = [
        placed(painted(icon, TIMBER), Label(name, 8, INK, y=19), x=(n % 15 - 7) * 44, y=n // 15 * 46 - 51)
        for n, (name, icon) in enumerate(ICONS.items())
    ]
    return document(placed(VectorPath(rounded(668, 146, 8), PAPER), *cells), 668, 146, "Icons")


@pytest.mark.parametrize("picture", [tiles, expansions, icons])
def test_the_manual_shows_todays_pictures(picture):
    is_current = (DOCS / f"{picture.__name__}.svg").read_text(encoding="utf-8") == picture()
    assert is_current, __doc__


if __name__ == "__main__":
    for picture in (tiles, expansions, icons):
        (DOCS / f"{picture.__name__}.svg").write_text(picture(), encoding="utf-8")
