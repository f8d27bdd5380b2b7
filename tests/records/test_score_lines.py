from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.records.positions import read_position
from kfdsl.records.score_lines import ScoreLine, sheet_lines
from tests.games import combined


def test_a_doubled_score_says_what_doubled_it():
    forge = {"tile": "forge", "at": [0, 1], "upgraded": True, "attached": ["red_extension_1"]}
    village = ["home_1", forge, {"tile": "keythedral", "at": [0, 2]}]
    table = read_position({"players": [{"village": village}]}, combined("merchants"), for_play=False)
    assert sheet_lines(table, 0, score_sheet(table, 0)) == [
        ScoreLine(20, "Forge", "10 points, doubled because of Red extension 1"),
        ScoreLine(12, "Keythedral", "12 points"),
    ]
