"""The commands play, replay, score and test."""

import json
import random
import re
from pathlib import Path

import pytest

import kfdsl
from kfdsl.cli import human_player
from kfdsl.cli.commands import play
from kfdsl.cli.play_loop import TerminalGame
from kfdsl.records import save_file
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from tests.cli.calls import call, data, run
from tests.folders import CASES

BOTS = "play --players 2 --seed 1 --seats random"
ME = "play --seed 2 --seats human,random"
DRINKER = """\
class Drinker:
    def choose(self, view, moves):
        return next(move for move in moves if move.text.startswith("use alehouse 1"))
"""
FAILING = """\
extends: base
tests:
  fine: {given: {players: [{}, {}]}, steps: [P1 pass]}
  "too \\e[31m rich":
    given: {players: [{screen: 2 red}, {}]}
    steps: [P1 has 3 red]
"""


def test_without_a_terminal_or_seats_the_game_plays_itself():
    story = run("play --players 2").stdout
    assert story.index("== Spring ==") < story.index("== Winter ==") < story.index("P2: ")


def test_there_are_as_many_players_as_seats_though_fewer_are_named():
    played = data("play --seats random,random,random --names Ann,Bob")
    assert [player["name"] for player in played["players"]] == ["Ann", "Bob", "P3"]


def test_at_a_terminal_the_first_seat_is_a_person(monkeypatch):
    monkeypatch.setattr(play, "at_a_terminal", lambda: True)
    assert "P1 (human) and P2 (greedy)" in run("play --players 2", "quit\n").stdout


def test_play_replay_and_score_agree_after_the_pack_is_gone():
    Path("mine.yaml").write_text("extends: base\nchange: {home_1: {score: 9, art: home.png}}\n")
    played = data(f"{BOTS} --pack mine.yaml --save g.json")
    assert played["seasons"] == ["spring", "summer", "autumn", "winter"]
    for text in (json.dumps(played), json.dumps(played["position"])):
        assert data("score - --pack mine.yaml", text)["players"] == played["players"]
    Path("mine.yaml").unlink()
    assert data("replay g.json") == played
    Path("t.yaml").write_text(run("replay g.json --at 50 --as-test").stdout)
    assert "1 test passed" in run("test t.yaml").stdout


def test_what_a_bot_prints_stays_out_of_the_json():
    talker = "print('hello')\nclass Talker:\n def choose(self, view, moves): return print('hm') or moves[0]"
    Path("talker.py").write_text(talker)
    result = run("play --players 2 --seed 1 --seats talker.py:Talker --json")
    assert json.loads(result.stdout)["over"] and result.stderr.startswith("hello\nhm\n")


def test_a_person_can_play_a_whole_game_by_numbers():
    played = data(f"{ME} --pack open", "1\n" * 500)
    assert played["over"] and played["winners"]


def test_a_person_sees_the_table_and_is_told_why_not():
    Path("drinker.py").write_text(DRINKER)
    output = run(
        "play --seed 2 --seats human,drinker.py:Drinker",
        "help\nbid keywood 30 red\nbid keywod\n999\n\ntile inn\nshow well\nundo\nscore\nmoves use stable\n",
    ).stdout
    for text in (
        "Use: produce 1 wood.",
        "Behind P1's screen: 1 blue worker, 5 red workers and 2 yellow workers.",
        "Behind P2's screen: 8 workers and 1 start marker. In hand: 3 tiles.",
        "P2 gets 1 worker.",
        "save FILE",
        "takes 30 red workers from the screen, and P1 has 5",
        'did you mean "keywood"?',
        "numbered 1 to",
        "Inn (inn)",
        "Well (well)",
        '"undo" is neither a move nor a command: "help" lists them',
        "use stable ...",
    ):
        assert text in output


def test_quitting_keeps_the_save_and_resuming_goes_on():
    assert "--resume g.json" in run(f"{ME} --save g.json", "bid keywood 1 red\nquit\n").stderr
    before = data("replay g.json")
    assert not before["over"] and "P1 bid keywood 1 red" in before["moves"]
    after = data("play --resume g.json --seats random")
    assert after["over"] and after["moves"][: len(before["moves"])] == before["moves"]
    assert data("replay g.json") == after


def test_a_game_that_goes_on_in_another_file_leaves_the_first_as_it_was():
    run(f"{ME} --save g.json")
    before = Path("g.json").read_bytes()
    assert data("play --resume g.json --seats random --save h.json") == data("replay h.json")
    assert Path("g.json").read_bytes() == before


def test_a_game_can_be_saved_from_the_prompt():
    output = run(ME, "save nowhere/g.json\nsave g.json\npass\n").output
    assert "cannot be saved" in output and "P1 pass" in data("replay g.json")["moves"]


def test_ctrl_c_keeps_the_save(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(human_player, "read_line", interrupt)
    assert "--resume" in run(f"{ME} --save g.json", status=130).stderr
    assert len(json.loads(Path("g.json").read_text("utf-8"))["moves"]) == 1


@pytest.mark.parametrize(("seats", "is_asked"), [("human,human", True), ("human,random", False)])
def test_people_at_one_terminal_cannot_tell_that_a_secret_choice_had_one_answer(monkeypatch, seats, is_asked):
    monkeypatch.setattr(human_player, "at_a_terminal", lambda: True)
    dues = "setup: [deal the homes, produce 2 saw]\nabilities: {dues: on pass do pay 1 skill}"
    Path("p.yaml").write_text(f"extends: base\n{dues}\n")
    typed = "\npass\n1\n\nquit\n" if is_asked else "pass\nquit\n"
    output = run(f"play --pack p.yaml --seed 2 --seats {seats}", typed).stdout
    rivals_screen = output.split("\033[2J\033[3J\033[H")[int(is_asked)]
    assert "pays 1 saw" in rivals_screen
    assert ("You have no choice here" in output) == ("chooses 1 saw" in rivals_screen) == is_asked


def test_people_at_one_terminal_see_only_their_own_secrets(monkeypatch):
    monkeypatch.setattr(human_player, "at_a_terminal", lambda: True)
    output = run("play --seed 2 --seats human --names Ann,Bob --save g.json", "\npass\n\nquit\n").stdout
    hands = {player["name"]: player["hand"] for player in data("replay g.json")["position"]["players"]}
    *turns, last = output.split("\033[2J\033[3J\033[H")
    for screen, (name, other) in zip(turns, [("Bob", "Ann"), ("Ann", "Bob")], strict=True):
        notice, private = screen.split("Press Enter")
        assert f"for {name} alone" in notice and " gets " not in notice
        assert all(tile in private for tile in hands[name]) and f"{other} gets 8 workers" in private
        assert not any(tile in screen + last for tile in hands[other])


def test_no_screen_of_a_whole_shared_game_names_a_hidden_tile_or_the_seed(monkeypatch, capsys):
    post = {"post": "on season start do produce 1 random contract"}
    rules = kfdsl.load({"extends": "merchants", "abilities": post})
    record = new_record(rules, ["Ann", "Bob"], ["human"] * 2, 987654, [])
    terminal, dice, screen, kept_secret = (
        TerminalGame(record, None, as_json=False),
        random.Random(1),
        "",
        set(),
    )
    game = terminal._runner.game

    def look_and_type(_, prompt):
        nonlocal screen
        screen = (screen + capsys.readouterr().out).split("\033[2J\033[3J\033[H")[-1]
        table = game.table
        strangers = [
            each for seat, each in enumerate(table.players) if seat != game.seat or "Enter" in prompt
        ]
        hidden = [*table.face_down, *(tile for p in strangers for tile in p.hand + p.chosen + p.cards)]
        for tile in (game.rules.tiles[tile] for tile in hidden if not table.shown >> tile & 1):
            assert not re.search(rf"\b({tile.id}|{tile.name})\b", screen)
            kept_secret.add(tile.sort)
        assert "987654" not in screen
        return "y" if "anyway" in prompt else dice.choice(game.legal_moves()).text

    monkeypatch.setattr(human_player, "at_a_terminal", lambda: True)
    monkeypatch.setattr(human_player, "read_line", look_and_type)
    assert terminal.run() == 0 and game.is_over
    assert len(kept_secret) == 2 and "seed 987654" in capsys.readouterr().out


def test_the_table_shows_neutral_bids_shared_cards_and_a_goal():
    solo = run("play --pack solo --seats human --seed 1").stdout
    assert "> a neutral bid leads with 2 " in solo and "with a goal of 35 points" in solo
    events = run("play --pack events --seats human,random --seed 1").stdout
    shared = events.split("Cards that hold for everyone")[1].split("Up for bidding")[0]
    assert shared.count("Ability:") == 4


@pytest.mark.parametrize(("way", "status"), [("play --resume", 1), (f"{BOTS} --save", 2), ("replay", 1)])
def test_a_damaged_save_is_never_overwritten(way, status):
    run(f"{BOTS} --save g.json")
    cut = Path("g.json").read_bytes()[:900]
    Path("g.json").write_bytes(cut)
    assert "g.json" in run(f"{way} g.json", status=status).stderr
    assert Path("g.json").read_bytes() == cut


@pytest.mark.parametrize("other", [ME, f"{BOTS} --seed 2", f"{BOTS} --set keythedral.score=1"])
def test_a_finished_game_is_replaced_only_by_itself(other):
    run(f"{BOTS} --save g.json")
    saved = Path("g.json").read_bytes()
    assert "holds a finished game" in run(f"{other} --save g.json", status=2).stderr
    run(f"{BOTS} --save g.json")
    assert Path("g.json").read_bytes() == saved


def test_a_persons_moves_are_never_replaced():
    run(f"{ME} --save g.json", "pass\n")
    assert "--resume" in run(f"{ME} --save g.json", status=2).stderr


def test_a_persons_move_is_synced_before_it_is_told(monkeypatch):
    synced = []
    monkeypatch.setattr(save_file, "sync", lambda _: synced.append(Path("g.json.journal").read_text()))
    run(f"{ME} --save g.json", "pass\n")
    assert [journal.splitlines()[-1] for journal in synced] == ['"P1 pass"']


def test_after_ctrl_c_the_file_alone_has_every_move(monkeypatch):
    real = RecordingRunner._apply

    def apply(runner, move):
        real(runner, move)
        if runner.steps > 50:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(RecordingRunner, "_apply", apply)
        run(f"{BOTS} --save g.json", status=130)
    assert [path.name for path in Path().iterdir()] == ["g.json"]
    assert len(json.loads(Path("g.json").read_text("utf-8"))["moves"]) == 50


@pytest.mark.parametrize("seat", ["planted.py:Bot", "random:Random"])
def test_a_save_cannot_choose_the_code_that_runs(seat):
    Path("planted.py").write_text("open('ran', 'w')")
    run(f"{ME} --save g.json")
    Path("g.json").write_text(Path("g.json").read_text().replace('"seat": "random"', f'"seat": "{seat}"'))
    assert f"--seats human,{seat}" in run("play --resume g.json", status=2).stderr
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ("play --players 9", "not 9"),
        ("play --players 3 --seats random,random", "2 seats for 3 players"),
        ("play --seats humna", '"human"'),
        ("play --seats randon", '"random"'),
        ("play --names Ann,ann", "a name of their own"),
        ("play --names '1 saw,Bob'", '"choose 1 saw" is another move'),
        ("play --offer alehose", '"alehouse"'),
        ("play --pack bsae", '"base"'),
        ("play --resume g.json --seed 3", "the saved game decides"),
        ("replay g.json --at 99", "1 move"),
        ("replay g.json --seen-by Zed", "P1 and P2"),
        ("replay g.json --step --json", "only with --at"),
        ("score nothing.yaml", "does not exist"),
        ("test bsae", '"base"'),
        ("test base --only zzz", "no test"),
    ],
)
def test_a_wrong_call_says_why(call, says):
    if "g.json" in call:
        run(f"{ME} --save g.json")
    assert says in run(call, status=2).stderr


def test_a_replay_keeps_the_secrets_of_an_unfinished_game():
    run(f"{ME} --save g.json")
    assert "windmill" not in run("replay g.json").stdout
    assert "windmill" in run("replay g.json --seen-by p1").stdout


def test_a_replay_steps_both_ways():
    moves = len(data(f"{BOTS} --save g.json")["moves"])
    output = run("replay g.json --step", f"\n\nback\nfly\ntable\nscore\n{moves}\n\nnever read\n").stdout
    prompts = [line.split()[1] for line in output.splitlines() if line.startswith("move ")]
    assert prompts == ["0", "1", "2", "1", "1", "1", "1", str(moves)]
    assert "Up for bidding" in output and " with " in output.splitlines()[-2]


def test_score_takes_a_position_on_each_line():
    cases = (CASES / "scoring.jsonl").read_text().splitlines()[::6]
    lines = run("score - --json", "\n".join(cases)).stdout.splitlines()
    assert [json.loads(line)["players"][0]["total"] for line in lines] == [
        json.loads(c)["total"] for c in cases
    ]


def test_score_says_which_piece_scored_where_and_goes_on_after_a_mistake():
    Path("a.yaml").write_text("players: [{screen: 1 sav}]")
    Path("b.yaml").write_text("players: [{village: [{tile: barn, holds: 2 wood}]}]", encoding="utf-16")
    result = run("score a.yaml b.yaml --json", status=1)
    assert "a.yaml:1:22" in result.stderr
    barn = json.loads(result.stdout)["players"][0]["lines"][0]
    assert (barn["tile"], barn["pieces"]) == ("barn", [{"piece": "wood", "count": 2, "on": "barn"}])


def test_score_has_blank_lines_only_between_its_parts():
    Path("a.yaml").write_text("players: [{name: Ann}]")
    assert call("score", "a.yaml").stdout == "Ann: 0 points\n"
    assert call("score", "a.yaml", "a.yaml").stdout == "\n".join(["== a.yaml ==\n\nAnn: 0 points\n"] * 2)


def test_score_asks_for_the_pack_of_an_unknown_tile():
    position = "players: [{village: [{tile: kiln}]}]"
    assert "add --pack" in run("score -", position, status=1).stderr
    assert "add --pack" not in run("score - --pack quick", position, status=1).stderr


def test_score_goes_on_after_a_file_that_cannot_be_read():
    Path("a.yaml").write_bytes(b"players: \x80")
    Path("b.jsonl").write_text('{"players": [{}]}\n\n{"players": [{}]}\n')
    result = run("score a.yaml b.jsonl --json", status=1)
    assert "error[encoding]" in result.stderr
    scored = map(json.loads, result.stdout.splitlines())
    assert [(each["file"], each["line"]) for each in scored] == [("b.jsonl", 1), ("b.jsonl", 3)]


def test_score_refuses_an_input_that_it_would_cut_short(monkeypatch):
    line = '{"players": [{}]}\n'
    monkeypatch.setattr("kfdsl.cli.commands.score.LARGEST_SAVE", 2 * len(line))
    assert run("score - --json", line * 2).stdout.count("\n") == 2
    assert "larger than the limit" in run("score - --json", line * 3, status=1).stderr


def test_tiles_to_offer_are_listed_like_any_others():
    run(f"{ME} --offer inn,well --offer barn --save g.json")
    assert {"inn", "well", "barn"} <= set(data("replay g.json")["position"]["offer"])


def test_a_failing_test_shows_the_step_and_both_values():
    Path("t.yaml").write_text(FAILING)
    output = run("test t.yaml", status=1).stdout
    for text in (
        "t.yaml:6:13",
        "expected: P1 has 3 red",
        "found:    P1 has 2 red",
        "1 test passed, 1 failed",
    ):
        assert text in output
    assert "\033[31m rich" not in output
    tests = json.loads(run("test t.yaml --json", status=1).stdout)["tests"]
    assert [(test["passed"], "has 2 red" in test["message"]) for test in tests] == [
        (True, False),
        (False, True),
    ]
    assert "1 test passed" in run("test t.yaml --only FINE").stdout


def test_check_finds_and_mends_mistakes_in_tests_but_does_not_run_them():
    Path("t.yaml").write_text(FAILING.replace("3 red", "3 yelow"))
    assert "t.yaml:6:22" in run("check t.yaml", status=1).stdout
    run("check t.yaml --fix")
    assert "3 yellow" in Path("t.yaml").read_text()


def test_a_save_that_fails_once_does_not_end_the_game(monkeypatch):
    calls = []

    def fail_the_second_time(real):
        def failing(*arguments, **options):
            calls.append(real)
            if len(calls) == 2:
                raise PackError([Diagnostic("unwritable-file", "it is locked", Span("g.json"))])
            real(*arguments, **options)

        return failing

    monkeypatch.setattr(save_file, "write_atomically", fail_the_second_time(save_file.write_atomically))
    played = data(f"{BOTS} --save g.json")
    assert played["over"] and len(calls) > 2
    assert json.loads(Path("g.json").read_text("utf-8"))["moves"] == played["moves"]
    assert [path.name for path in Path().iterdir()] == ["g.json"]


def test_a_game_that_is_too_long_to_save_is_played_out_and_its_save_still_opens(monkeypatch):
    monkeypatch.setattr(save_file, "LONGEST_GAME", 50)
    result = run(f"{BOTS} --save g.json --json", status=1)
    moves = json.loads(result.stdout)["moves"]
    assert len(moves) > 50 and result.stderr.count("more than 50 moves") == 2
    assert data("replay g.json")["moves"] == moves[:50]
    assert [path.name for path in Path().iterdir()] == ["g.json"]


def test_a_person_at_a_terminal_is_asked_before_a_use_that_does_nothing(monkeypatch):
    monkeypatch.setattr(human_player, "at_a_terminal", lambda: True)
    Path("idle.yaml").write_text("extends: base\nchange: {keywood: {use: transport 1}}")
    use = "use keywood 1 red\n"
    output = run(f"{ME} --pack idle.yaml --save g.json", f"{use}\n{use}y\n").stdout
    assert output.count("Keywood can do nothing") == 2
    assert data("replay g.json")["moves"].count("P1 use keywood 1 red") == 1
