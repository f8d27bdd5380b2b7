"""Files as people really save and type them give the same game as clean ones."""

import json

import pytest

from kfdsl.packs.load import load
from kfdsl.packs.tools.export import resolved

CLEAN = """\
extends: base
name: Żuraw
tiles:
  kiln:
    deck: summer
    roads: [1, 3, 5]
    use: pay 1 skill then produce 2 wood
  oven:
    deck: summer
    roads: [1, 3, 5]
    use: pay 1 skill then produce 2 wood
change:
  key_mine: {score: 4}
rules:
  bid.losers: returned
"""
OVEN = CLEAN[CLEAN.index("  oven:") : CLEAN.index("change:")]
SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "UTF-16 with CRLF": CLEAN.replace("\n", "\r\n").encode("utf-16"),
}
TYPED = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "document marks": f"---\n{CLEAN}...\n",
    "trailing space and no last line end": CLEAN.replace("\n", " \t\n").rstrip(),
    "capitals": CLEAN.upper().replace("ŻURAW", "Żuraw"),
    "spaces in ids": CLEAN.replace("key_mine", "Key  mine"),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0"),
    "quoted numbers": CLEAN.replace("4", '"4"').replace("3,", "'3',"),
    "curly quotes": CLEAN.replace("4", "\u201e4\u201d").replace("summer", "\u201csummer\u201d"),
    "edges with spaces": CLEAN.replace("[1, 3, 5]", "1 3 5"),
    "edges with commas": CLEAN.replace("[1, 3, 5]", "5, 3,1"),
    "edges with spaces in brackets": CLEAN.replace("[1, 3, 5]", "[1 3 5]"),
    "an alias": CLEAN.replace("kiln:", "kiln: &kiln").replace(OVEN, "  oven: *kiln\n"),
    "a merge key": CLEAN.replace("kiln:", "kiln: &kiln").replace(OVEN, "  oven: {<<: *kiln, deck: summer}\n"),
    "a scrap for anchors": "x-deck: &deck summer\n" + CLEAN.replace("summer", "*deck"),
    "a nested rule": CLEAN.replace("bid.losers: returned", "bid: {losers: returned}"),
    "a list of one parent": CLEAN.replace("base", "[Base]"),
}


@pytest.mark.parametrize("way", [*SAVED, *TYPED])
def test_it_is_the_same_game(way, write):
    clean = resolved(load(write(CLEAN)))
    assert resolved(load(write(SAVED.get(way) or TYPED[way].encode(), "Zażółć gęślą/paczka.YML"))) == clean


def test_json_with_tabs_and_escapes_is_a_pack_too(write):
    pack = {"extends": "base", "name": "Żuraw 🔥"}
    assert load(write(json.dumps(pack, indent="\t").encode(), "pack.json")).name == "Żuraw 🔥"


def test_words_that_yaml_takes_for_other_things_stay_text(write):
    ruleset = load(write("extends: base\ntiles:\n  no: {deck: summer, name: 1.10, note: 2024-01-01}"))
    tile = ruleset.tiles[-1]
    assert (tile.id, tile.name, tile.note) == ("no", "1.10", "2024-01-01")
