import re

import pytest

import kfdsl
from kfdsl.bots.registry import BOTS, BadBot, BotFailed, decide, make_bot
from kfdsl.engine.moves.types import PASS
from kfdsl.support.diagnostics import KfdslError
from tests.bots.matches import play
from tests.games import rules_of

MINE = """
class Last:
    def choose(self, view, moves):
        return moves[-1]

class Seeded:
    def __init__(self, seed):
        self.seed = seed
    def choose(self, view, moves):
        return moves[self.seed]

class Texter:
    def choose(self, view, moves):
        return "Pass"

class Raiser:
    def choose(self, view, moves):
        return 1 / 0

class Cheat:
    def choose(self, view, moves):
        return "bid keythedral 50 red"

class Mute:
    def choose(self, view, moves):
        moves.clear()

class Needy(Last):
    def __init__(self, depth):
        pass

class Idle:
    pass
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "broken.py").write_text("import math\nmath.sqrt(-1)\n")
    (tmp_path / "quitter.py").write_text("raise SystemExit(3)\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def game():
    return kfdsl.Game(rules_of("base"), 2, seed=1)


@pytest.mark.parametrize("name", [*BOTS, " Greedy ", "search:1", "search: 3", "kfdsl.bots.random:Random"])
def test_every_bot_gives_a_legal_move_both_ways(name, game):
    moves = game.legal_moves()
    move = decide(make_bot(name, 1), game)
    assert move in moves
    assert make_bot(name, 1).choose(game.view(game.seat), moves) == move


@pytest.mark.parametrize("name", ["mine.py:Last", "mine:Last", "mine.py:Texter"])
def test_a_class_is_found_in_a_file_or_a_module(name, folder, game):
    assert decide(make_bot(name, 1), game) == PASS


def test_a_users_bot_plays_a_whole_game(folder):
    assert play(rules_of("base"), [f"{folder / 'mine.py'}:Last", "greedy"], 1).winners() == [1]


def test_a_class_that_asks_for_a_seed_gets_it(folder, game):
    assert decide(make_bot("mine.py:Seeded", 3), game) == game.legal_moves()[3]


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("gredy", 'did you mean "greedy"'),
        ("", "choose random, greedy, search or a class of your own"),
        ("mine.py", "file.py:Class"),
        ("search:0", "a budget goes from 1 to 99999"),
        ("search:", "a budget goes"),
        ("search:-5", "a budget goes"),
        ("search:1000000", "a budget goes"),
        ("search:lots", "a budget goes"),
        ("greedy:5", "only search takes a budget"),
        ("serch:200", 'did you mean "search"'),
        ("mine.py:", "file.py:Class"),
        ("gone.py:Last", "there is no file gone.py"),
        ("gone:Last", "No module named 'gone'"),
        ("mine.py:Lst", 'did you mean "Last"'),
        ("mine.py:Idle", "needs a method choose(self, view, moves)"),
        ("mine.py:Needy", "cannot be made: TypeError"),
        ("broken.py:Bot", "(broken.py, line 2)"),
        ("quitter.py:Bot", "cannot be imported: SystemExit"),
    ],
)
def test_a_bad_name_is_the_callers_fault(name, says, folder):
    with pytest.raises(BadBot, match=re.escape(says)) as caught:
        make_bot(name, 1)
    assert isinstance(caught.value, KfdslError)
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("Raiser", "mine.py:Raiser failed: ZeroDivisionError: division by zero (mine.py, line 18)"),
        ("Cheat", '"bid keythedral 50 red", which is not a legal move'),
        ("Mute", "gave None: choose must return one of the moves"),
    ],
)
def test_a_bot_that_fails_is_named_and_the_game_is_unharmed(name, says, folder, game):
    moves = game.legal_moves()
    with pytest.raises(BotFailed, match=re.escape(says)):
        decide(make_bot(f"mine.py:{name}", 1), game)
    assert game.legal_moves() == moves


def test_the_api_gives_a_bot_that_plays_from_a_view():
    game = kfdsl.Game(kfdsl.load("quick"), 2, seed=1)
    bots = [kfdsl.bot("greedy", 1), kfdsl.bot("random")]
    while not game.is_over:
        game.play(bots[game.seat].choose(game.view(game.seat), game.legal_moves()))
    assert game.winners() == [0]
    with pytest.raises(ValueError, match='did you mean "greedy"'):
        kfdsl.bot("gredy", 1)
