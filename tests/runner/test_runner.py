from concurrent.futures import ThreadPoolExecutor

import pytest

from kfdsl.engine.game import Game
from kfdsl.records.save_file import load_record
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.runner.runner import NotAllowed, Runner
from tests.games import rules_of


def started(*seats):
    return RecordingRunner(new_record(rules_of("base"), ["Ann", "Bob", "Cleo"][: len(seats)], seats, 4, []))


def test_a_seed_gives_one_game_however_it_is_run():
    plain, recording, threaded = (
        Runner(Game(rules_of("base"), ["Ann", "Bob"], 4), ["random"] * 2),
        started("random", "random"),
        started("random", "random"),
    )
    plain.play_bots()
    while recording.bot_decides:
        recording.play_bots(lambda: False)
    with ThreadPoolExecutor(1) as pool:
        while threaded.bot_decides:
            threaded.submit(threaded.game.seat, threaded.decision, pool.submit(threaded.bot_job()).result())
    assert plain.game.is_over and plain.game.history == recording.game.history == threaded.game.history


def test_a_move_is_made_once_and_only_by_its_seat():
    runner = started("human", "human")
    seat = runner.game.seat
    with pytest.raises(NotAllowed, match="decision"):
        runner.submit(1 - seat, 0, "pass")
    runner.submit(seat, 0, "pass")
    with pytest.raises(NotAllowed, match="moved on"):
        runner.submit(1 - seat, 0, "pass")
    assert runner.moves_made == 1


def test_a_move_that_was_undone_is_not_made_again_even_after_a_restart(tmp_path):
    runner = started("human", "human")
    runner.save_as(tmp_path / "g.json")
    seat = runner.game.seat
    runner.submit(seat, 0, "pass")
    runner.save()
    runner.undo(1, 1, [seat])
    runner.save()
    for each in (runner, RecordingRunner(load_record(tmp_path / "g.json"))):
        assert (each.moves_made, each.decision) == (0, 2)
        for late in (0, 1):
            with pytest.raises(NotAllowed, match="moved on"):
                each.submit(seat, late, "pass")


def test_a_bots_move_is_refused_if_there_was_an_undo_while_it_thought():
    runner = started("human", "random")
    runner.play_bots()
    runner.play("pass")
    decision, job = runner.decision, runner.bot_job()
    runner.undo(decision, runner.last_move_by([0]), [0])
    runner.play("pass")
    with pytest.raises(NotAllowed, match="moved on"):
        runner.submit(1, decision, job())


def test_undo_needs_every_person_who_has_moved_since_and_no_bot():
    runner = started("human", "greedy", "human")
    for _ in range(2):
        runner.play_bots()
        runner.play(runner.game.legal_moves()[0] if runner.game.seat == 0 else "pass")
    first = min(runner.last_move_by([0]), runner.last_move_by([2]))
    assert runner.affected_by_undo(first) == [0, 2]
    with pytest.raises(NotAllowed, match="Cleo must agree"):
        runner.undo(runner.decision, first, [0])
    runner.undo(runner.decision, first, [0, 2])
    assert runner.moves_made == first - 1
