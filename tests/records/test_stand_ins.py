import pytest

from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.packs.load import load
from kfdsl.records.positions import read_position
from kfdsl.records.stand_ins import stand_ins_used

CHAIN = ["iron counts as wood when scoring", "stone counts as iron when scoring"]
IRON_AS_WOOD = CHAIN[:1]
NOT_HERE = ["stone counts as wood when scoring but not here", "stone counts as iron when scoring"]


@pytest.mark.parametrize(
    ("score", "ability", "holds", "screen", "told"),
    [
        ("5 per wood", [], "2 wood", "0 red", ""),
        ("5 per wood", [], "1 wood and 2 gold", "0 red", "2 gold as 2 wood"),
        ("5 per resource", [], "1 wood and 2 gold", "0 red", ""),
        ("5 per wood and iron", [], "2 wood and 1 iron and 1 gold", "0 red", "1 gold as 1 iron"),
        ("5 per 2 any skills", [], "0 wood", "1 saw and 1 start_marker", "1 start marker as 1 skill"),
        ("5 per 3 same resources", [], "2 iron and 1 gold", "0 red", "1 gold as 1 iron"),
        ("5 per wood and iron", CHAIN, "1 iron and 1 stone", "0 red",
         "1 iron as 1 wood and 1 stone as 1 iron"),
        ("5 per 1 any resource and wood", IRON_AS_WOOD, "1 wood and 1 iron", "0 red", ""),
        ("5 per iron and wood here", NOT_HERE, "1 stone and 1 gold", "0 red",
         "1 stone as 1 iron and 1 gold as 1 wood"),
        ("5", [], "1 gold", "0 red", ""),
    ],
)  # fmt: skip
def test_a_stand_in_is_named_only_where_no_piece_could_count_as_itself(score, ability, holds, screen, told):
    rules = load(
        {"extends": "base", "tiles": {"mill": {"deck": "spring", "score": score, "ability": ability}}}
    )
    player = {"name": "Ann", "screen": screen, "village": [{"tile": "mill", "holds": holds}]}
    table = read_position({"players": [{"name": "Bob"}, player]}, rules, for_play=False)
    [entry] = [entry for entry in score_sheet(table, 1).entries if entry.tile == rules.tile_ids["mill"]]
    assert entry.points and stand_ins_used(table, 1, entry) == told
