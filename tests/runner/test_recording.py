import json

import pytest

from kfdsl.records.position_writing import position_of
from kfdsl.records.record import Remark
from kfdsl.records.save_file import load_record
from kfdsl.records.saved_game import read_record
from kfdsl.runner.recording import LONGEST_REMARK, MOST_REMARKS_A_SEAT, RecordingRunner, new_record
from kfdsl.support.diagnostics import PackError
from kfdsl.support.refusals import Refused
from tests.games import rules_of


def started(seat="human"):
    return RecordingRunner(new_record(rules_of("base"), ["Ann", "Bob"], [seat] * 2, 4, []))


@pytest.mark.parametrize("text", ["null", '<b>"a": #1</b> \\n', "za drogi, żółć 👩‍🌾", "=1+1"])
def test_a_remark_is_saved_as_it_was_written_and_outlasts_the_journal(tmp_path, text):
    runner = started()
    runner.save_as(tmp_path / "g.json")
    runner.play("pass")
    remarks = (Remark(1, 1, None, text), Remark(0, 0, "inn", text))
    for remark in remarks:
        runner.add_remark(remark)
    runner.save()
    runner.play("pass")
    runner.save()
    saved = load_record(tmp_path / "g.json")
    assert (saved.remarks, len(saved.moves)) == (remarks, 2)
    assert saved.as_json()["remarks"][1] == {"seat": 0, "after": 0, "tile": "inn", "text": text}


@pytest.mark.parametrize(
    ("change", "cause"), [({"seat": 2}, "seat 2"), ({"after": 1}, "after move 1"), ({"tile": "x"}, "no such")]
)
def test_a_remark_must_fit_its_game(change, cause):
    runner, remark = started(), Remark(0, 0, None, "hm")._replace(**change)
    with pytest.raises(Refused, match=cause):
        runner.add_remark(remark)
    with pytest.raises(PackError, match=cause):
        read_record(json.dumps(runner.record.as_json() | {"remarks": [remark.as_json()]}), "g.json")


def test_the_most_remarks_still_make_a_save_that_opens():
    runner = RecordingRunner(new_record(rules_of("base"), list("ABCDEF"), ["human"] * 6, 4, []))
    for text in (" ", "x" * (LONGEST_REMARK + 1), "\x1b[2J", "\ud800", "\ufffe", "\ufeff"):
        with pytest.raises(Refused, match="a remark has"):
            runner.add_remark(Remark(0, 0, None, text))
    for number, seat in enumerate([*range(6)] * MOST_REMARKS_A_SEAT):
        runner.add_remark(Remark(seat, 0, None, str(number).ljust(LONGEST_REMARK, "x"), "Ann passes."))
    with pytest.raises(Refused, match="at most"):
        runner.add_remark(Remark(0, 0, None, "one more"))
    assert read_record(json.dumps(runner.record.as_json()), "g.json").remarks == tuple(runner.remarks)


def test_any_earlier_table_is_found_again_while_the_game_goes_on():
    runner = started("random")
    positions = [position_of(runner.game.table)]
    while runner.bot_decides:
        runner.play_bots(lambda: False)
        positions.append(position_of(runner.game.table))
        earlier = runner.steps * 2 // 3
        assert position_of(runner.game_after(earlier).table) == positions[earlier]
    for moves in (runner.steps - 1, 0, 31, 32, 33):
        assert position_of(runner.game_after(moves).table) == positions[moves]
