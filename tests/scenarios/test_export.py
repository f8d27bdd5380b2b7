import pytest

from kfdsl.packs.load import open_pack
from kfdsl.scenarios.export import scenario_at, scenario_file
from kfdsl.scenarios.runner import run_tests
from tests.games import PACKS, recorded


@pytest.mark.parametrize(
    ("pack", "moves"),
    [("base", 0), ("tabletop", 90), ("open", 0), ("harbour", 70), ("by_hand", None), ("odd", 60)],
)
def test_any_moment_is_a_test_that_passes(pack, moves, tmp_path):
    _, record = recorded(pack, ("Ann: Lee", "Żaneta #2", "null"))
    (tmp_path / "t.yaml").write_text(scenario_file(record, moves), encoding="utf-8")
    assert [result.message for result in run_tests(open_pack(tmp_path / "t.yaml"))] == [""]


@pytest.mark.parametrize("pack", PACKS)
def test_a_test_starts_in_the_season_of_its_moment(pack):
    _, record = recorded(pack)
    for moves in range(20, len(record.moves), 53):
        test, game = scenario_at(record, moves), record.game(moves)
        season = [season.id for season in game.rules.seasons].index(test["given"]["season"])
        # Before a season's first turn, the last first turn is the season before's.
        assert game.table.season - season in (0, 1)


def test_a_moment_before_the_first_turn_starts_from_the_set_up():
    test = scenario_at(recorded("open")[1], 2)
    assert test["given"]["setup"] is True
    assert [step.split()[1] for step in test["steps"][:2]] == ["take", "take"]


def test_an_exported_test_fails_once_the_rules_change(tmp_path):
    (tmp_path / "t.yaml").write_text(scenario_file(recorded()[1]))
    assert (tmp_path / "t.yaml").read_text().startswith("extends: base\n")
    (result,) = run_tests(open_pack(tmp_path / "t.yaml", ["home_1.score=50", "home_1.upgraded.score=50"]))
    assert "scores" in result.message


@pytest.mark.parametrize(
    ("name", "is_kept"),
    [("\u201cAl\u201d", True), ("\u2018Al\u2019", True), ("Al holds", False)],
)
def test_a_test_passes_whatever_a_player_is_called(name, is_kept, tmp_path):
    _, record = recorded("odd", (name, "Bob", "Cleo"))
    text = scenario_file(record, 60)
    (tmp_path / "t.yaml").write_text(text, encoding="utf-8")
    assert [result.message for result in run_tests(open_pack(tmp_path / "t.yaml"))] == [""]
    assert (name in text) == is_kept
