from functools import partial

import kfdsl
from kfdsl.lab.executors.work import finish
from kfdsl.lab.judge.judging import Judge
from kfdsl.lab.playtests.blocks import tile_blocks
from kfdsl.lab.playtests.findings import read_playtests
from kfdsl.lab.playtests.judging import judge, recall_answers
from kfdsl.records.record import Record
from tests.lab.judge.packs import with_kiln
from tests.lab.playtests.saves import save
from tests.lab.studies import Here


def test_each_version_gets_its_own_answer_which_is_measured_once(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr("kfdsl.lab.judge.judging.Judge", partial(Judge, bot="random"))
    parent = kfdsl.load(with_kiln(tmp_path).with_name("short.yaml"))
    monkeypatch.setattr("kfdsl.lab.playtests.judging.nearest_shipped_game", lambda rules: parent)
    for number, score in enumerate((20, 6)):
        game = kfdsl.Game(kfdsl.load(with_kiln(tmp_path, score=score)), 2, 1, featured=["kiln"])
        while not game.is_over:
            game.play(game.legal_moves()[-1])
        save(tmp_path / "saves" / f"{number}.json", Record.of(game, ["human"] * 2))

    def read():
        playtests = read_playtests(tmp_path / "saves")
        unanswered = [each for each in recall_answers(playtests) if each.tile.id == "kiln"]
        return unanswered, [column.judged for column in tile_blocks(playtests)[0]]

    unanswered, told = read()
    assert told == ["not measured yet."] * 2
    for each in unanswered:
        finish(judge(each, lambda doing, games: None), Here())
    unanswered, (strong, fair) = read()
    assert unanswered == [] and strong.startswith("Old kiln is too strong. With 2 players")
    assert fair.startswith("Old kiln is fair.")
