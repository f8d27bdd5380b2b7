import re

import pytest

from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import load, open_pack
from kfdsl.packs.tools.diff import differences, inherited_game
from kfdsl.packs.tools.rules_sheet import rules_sheet
from tests.generated import generated_pack


def lines_of(parent, rules):
    passages = ((each.heading, passage) for each in rules_sheet(parent, rules) for passage in each.passages)
    return [" | ".join(filter(None, (heading, each.subject, each.text))) for heading, each in passages]


def told(changes):
    """What the changes add to the sheet of a variant that changes nothing."""
    before = load("base")
    usual = lines_of(before, load({"extends": "base", "name": "Mine"}))
    lines = lines_of(before, load({"extends": "base", "name": "Mine", **changes}))
    return [line for line in lines if line not in usual]


def test_every_sheet_opens_with_the_players_and_the_set_up():
    assert lines_of(load("base"), load({"extends": "base", "name": "Mine", "note": "Short!"})) == [
        "Mine | A variant for 2 to 6 players. Play as in “Keyflower”, with these changes.",
        "Mine | Short!",
        "Set-up | Deal the homes.",
        "Set-up | Set out 1 boat for each player.",
        "Set-up | Each player produces 8 random workers.",
        "Set-up | Deal 3 tiles from the winter deck to each player in a game for 2 to 4 players, "
        "and 2 for 5 or 6.",
    ]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"rules": {"use.times": 1}}, "Rules that differ | A tile can be used only once a season."),
        ({"rules": {"bid.max": 3}}, "Rules that differ | A bid for a tile takes at most 3 workers."),
        (
            {"decks": {"event": {"holds": "cards", "shared": True}}},
            "Rules that differ | While an event card lies face up, what it says holds for every player.",
        ),
        (
            {"abilities": {"big": "on bid do gain count(workers placed) points"}},
            "Rules that differ | Whenever you bid, gain 1 point for each worker placed in this bid.",
        ),
        ({"params": {"starting_workers": 6}}, "Set-up | Each player produces 6 random workers."),
        (
            {"abilities": {"wild_gold": None}},
            "Rules that differ | It is no longer so that gold stands in for any resource when upgrading or "
            "scoring.",
        ),
        (
            {"score": {"spare_gold": "2 per gold"}},
            "Rules that differ | At the end, everyone scores 2 points for every gold.",
        ),
        (
            {"score": {"spare_gold": None}},
            "Rules that differ | Nobody scores the usual 1 point for every gold.",
        ),
        (
            {"tiebreak": "-count(gold)"},
            "Rules that differ | A tie is broken by the amount of gold you have, where the lowest wins.",
        ),
        ({"pieces": {"red": {"count": 30}}}, "Pieces | Red workers | 30 in the game."),
        (
            {"pieces": {"clay": {"family": "resource", "count": 9, "plural": "clay"}}},
            "Pieces | Clay | 9 in the game, counted as resources, taken from the supply and kept on tiles.",
        ),
        (
            {"routines": {"play_the_season": {"after build": "gain 1 point"}}},
            "Seasons | Spring, summer and autumn | After “build”, each player gains 1 point.",
        ),
        (
            {"routines": {"play_the_season": ["take turns", "settle the bids", "build"]}},
            "Seasons | Spring, summer and autumn | Skip “take the cargo”.",
        ),
        ({"tiles": {"lane": {"deck": "spring"}}}, "New spring tiles | Lane | It does nothing."),
        ({"remove": ["well", "inn"]}, "Left out | Inn and Well."),
        (
            {"change": {"inn": {"rules": {"use.times": 1}}, "fair": {"rules": {"use.times": 1}}}},
            "Changed tiles | Fair and Inn | On this tile: it can be used only once a season.",
        ),
        (
            {"change": {"keythedral": {"name": "Minster", "score": 9, "players": [2, 3]}}},
            "Changed tiles | Keythedral | Name: Minster. Used with 2 or 3 players. Score: 9 points.",
        ),
        (
            {"tiles": {"kiln": {"deck": "spring", "use": "produce 1 gold", "copies": 2, "tags": ["hot"]}}},
            "New spring tiles | Kiln | Use: produce 1 gold. Copies: 2.",
        ),
    ],
)
def test_a_change_is_told_in_a_sentence(changes, says):
    assert told(changes) == [says]


def test_a_limit_that_is_lifted_is_no_number():
    lines = lines_of(load({"extends": "base", "rules": {"use.times": 2}}), load("base"))
    assert lines[-1] == "Rules that differ | A tile can be used any number of times a season."


def test_a_season_is_told_by_what_differs():
    assert lines_of(load("base"), load("quick"))[-3:-1] == [
        "Seasons | The seasons are spring, autumn and winter.",
        "Seasons | Spring | After “load the boats”, in place of the usual next step, offer 5 tiles from the "
        "spring deck in a game for 2 players, 6 for 3, 7 for 4, 8 for 5 and 9 for 6; then offer 2 tiles "
        "from the summer deck.",
    ]


@pytest.mark.parametrize("pack", ["solo", "duel"])
def test_fewer_players_change_no_step_and_neutral_bids_are_explained(pack):
    text = "\n".join(lines_of(load("base"), load(pack)))
    assert "Spring, summer and autumn | Before “take turns”" in text and "in place of" not in text
    assert "Rules that differ | A neutral bid is nobody's" in text


@pytest.mark.parametrize("pack", [*sorted(set(shipped_packs()) - {"base"}), *range(4)])
def test_a_sheet_names_every_tile_that_differs_and_speaks_no_notation(pack):
    opened = open_pack(generated_pack(pack) if isinstance(pack, int) else pack)
    parent = load("base") if isinstance(pack, int) else inherited_game(opened)
    text = "\n".join(lines_of(parent, opened.ruleset))
    for each in differences(parent, opened.ruleset):
        if each.is_of_a_tile:
            game = parent if each.id in parent.tile_ids else opened.ruleset
            assert game.tiles[game.tile_ids[each.id]].name in text
    assert not re.search(r"\w[_.]\w|before:|\b99\b", text)
