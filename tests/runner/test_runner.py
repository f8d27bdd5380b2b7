from concurrent.futures import ThreadPoolExecutor

from kfdsl.engine.game import Game
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.runner.runner import Runner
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
            threaded.play(pool.submit(threaded.bot_job()).result())
    assert plain.game.is_over and plain.game.history == recording.game.history == threaded.game.history
