"""What the page is told of packs that change the auction, and of tiles that act on other tiles."""

import random
from functools import cache

import pytest

from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.packs.load import load
from kfdsl.records.narration import ONLOOKER
from kfdsl.records.positions import read_position
from kfdsl.records.record import Record
from kfdsl.records.score_lines import sheet_lines
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.scenarios.export import way_to
from kfdsl.scenarios.recording import Recording, checks_for, outcome_of
from kfdsl.table.protocol import UndoRequest
from kfdsl.table.sitting import Sitting, Window
from kfdsl.table.views import BoardViews
from tests.studio.table.auction import COMBINATIONS

OFFER = ["heckler", "wrecker", "mover", "buy_now", "herald", "auctioneer", "small_shop", "quitter"]


@cache
def rules():
    return load(COMBINATIONS)


def at(given, *moves):
    table = read_position({"row": ["calm"]} | given, rules(), for_play=True)
    names = tuple(player.name for player in table.players)
    runner = RecordingRunner(Record(rules(), names, ("human",) * len(names), 0), start=table)
    for move in moves:
        runner.play(move)
    return runner


def view_of(runner):
    return BoardViews(runner).view(runner.game.seat, runner.steps, 0)


def village(home, *tiles):
    return [home, *({"tile": tile, "at": [0, down]} for down, tile in enumerate(tiles, 1))]


def test_a_bid_is_sent_with_its_own_workers_and_strength_and_a_neutral_one_has_no_seat():
    ann = {"screen": "1 red and 1 green", "village": village("home_1", "herald", "auctioneer")}
    given = {"offer": ["miner", "heckler"], "players": [ann, {"screen": "1 blue"}]}
    runner = at(given, "bid miner 1 red and 1 green", "use heckler 1 blue")
    mixed = {"seat": 0, "colour": "red", "workers": [("red", 1), ("green", 1)], "strength": 3, "leads": True}
    assert view_of(runner)["tiles"]["miner"]["bids"] == [mixed]  # 3 neutral workers would not pass it
    runner = at(given | {"players": [{"screen": "1 red"}, {"screen": "1 blue"}]}, "bid miner 1 red")
    runner.play("use heckler 1 blue")
    assert [bid["seat"] for bid in view_of(runner)["tiles"]["miner"]["bids"]] == [0, None]


def test_a_line_says_so_when_its_tile_scores_all_that_it_may():
    for saws, points, remark in [(3, 10, " (the tile scores at most 10)"), (2, 9, "")]:
        runner = at({"players": [{"screen": f"{saws} saw", "village": village("home_1", "small_shop")}, {}]})
        lines = [line for line in view_of(runner)["players"][0]["lines"] if line["tile"] == "small_shop"]
        assert sum(line["points"] for line in lines) == points
        assert lines[-1]["english"] == f"1 point{remark}"
        table = runner.game.table
        assert sheet_lines(table, 0, score_sheet(table, 0))[0].reason == f"1 point{remark}"


def random_game(seed):
    """The sitting, before each move."""
    record = new_record(rules(), ["Ann", "Bob"], ["human"] * 2, seed, OFFER)
    sitting, dice = Sitting(RecordingRunner(record, is_discreet=True)), random.Random(seed)
    while not (game := sitting.runner.game).is_over:
        yield sitting
        moves = game.legal_moves()
        wished = [move for move in moves if move.text.split()[1:3] in [[tile, "1"] for tile in OFFER]]
        sitting.runner.play(dice.choice(wished or moves))


@pytest.mark.parametrize("seed", range(2))
def test_a_view_made_of_kept_parts_is_the_view_made_afresh(seed):
    for sitting in random_game(seed):
        runner = sitting.runner
        if not runner.steps:
            kept = BoardViews(runner)
        for viewer in (0, ONLOOKER):
            assert kept.view(viewer, runner.steps, runner.steps) == BoardViews(runner).view(
                viewer, runner.steps, runner.steps
            )


def test_any_moment_can_be_recorded_as_a_test_and_undone():
    *_, sitting = random_game(3)
    runner = sitting.runner
    assert "Chance picks" in str(sitting.view(Window(0))["log"])
    for moves in range(5, len(runner.record.moves), 12):
        given, steps = way_to(runner.record, moves)
        checks = checks_for(Recording(rules(), given, steps[:-4], steps[-4:]))
        assert outcome_of(rules(), given, [*steps, *(check.text for check in checks)])
    runner.restart_from(runner.record_after(runner.steps - 1))
    while runner.game.table.season:
        before, window = runner.steps, Window(runner.scenes[-1].seat)
        undo = sitting.view(window)["undo"]
        sitting.handle(window, UndoRequest(do="undo", **undo))
        for seat in (sitting.view(window)["undo_request"] or {}).get("waiting", []):
            sitting.handle(Window(seat), UndoRequest(do="agree", **undo))
        assert runner.steps == before - 1
