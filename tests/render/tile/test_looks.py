import re

from kfdsl.packs.lints.appearance import ICON_NAMES
from kfdsl.packs.load import load
from kfdsl.render.drawing.icons import ICONS
from kfdsl.render.tile.looks import Appearance, looks_of
from tests.folders import ROOT


def test_the_pack_says_how_things_look(base):
    looks = looks_of(base)
    assert looks.pieces["red"] == Appearance("figure", "#dc143c", "R")
    assert looks.pieces["wood"] == Appearance("log", "#8b4513")
    assert looks.decks["winter"] == Appearance("snowflake", "#b0c4de")


def test_things_differ_without_their_colours_however_many_there_are():
    pieces = {f"ore_{n}": {"family": ("worker", "resource")[n % 2], "count": 1} for n in range(24)}
    looks = looks_of(load({"extends": "base", "pieces": pieces, "decks": {f"d{n}": {} for n in range(20)}}))
    for things in (looks.pieces, looks.decks):
        assert len({(look.icon, look.letter) for look in things.values()}) == len(things)
    assert len({looks.pieces[id].colour for id in pieces}) == len(pieces)


def test_a_new_piece_takes_after_its_family(awkward):
    looks = looks_of(awkward).pieces
    assert looks["black"] == Appearance("figure", "#000000", "Bl")
    assert looks["cow"].icon == looks["cat"].icon == looks["animal"].icon
    assert len({looks[id].icon for id in ("clay", "coal", "resource", "animal")}) == 4


def test_a_variant_leaves_the_old_pieces_as_they_were(base):
    pieces = {
        "penny": {"family": "resource", "count": 1, "icon": "coin"},
        "queen": {"family": "worker", "count": 1, "icon": "crown"},
    }
    assert (
        looks_of(base).pieces.items() <= looks_of(load({"extends": "base", "pieces": pieces})).pieces.items()
    )


def test_the_manual_and_the_checker_know_every_icon():
    manual = (ROOT / "docs/printing.md").read_text(encoding="utf-8")
    table = manual[manual.index("| Plain shapes") :].split("\n\n")[0]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(ICONS) == sorted(ICON_NAMES)
