import json
import os
from pathlib import Path

import pytest

from kfdsl.packs.load import load
from tests.cli.calls import data, run


@pytest.fixture(autouse=True)
def sheet(folder):
    Path("tiles.csv").write_text("id,deck,roads,score\nstatue,autumn,1 3,4\n")


@pytest.mark.parametrize(
    ("pack", "file"), [("mine", "mine.yaml"), ("mine.yml", "mine.yml"), ("new/mine/", "new/mine/pack.yaml")]
)
def test_a_pack_that_is_not_there_is_made(pack, file):
    assert f"Made {Path(file)}." in run(f"import tiles.csv --pack {pack}").stdout
    assert {"statue", "keythedral"} <= set(load(pack).tile_ids)


def test_a_dry_run_says_what_would_change_and_writes_nothing():
    assert "Added statue" in run("import tiles.csv --pack new/mine/ --dry-run").stdout
    assert os.listdir() == ["tiles.csv"]


def test_one_mistake_and_nothing_is_written():
    Path("tiles.csv").write_text("id,deck,roads\nstatue,autumn,1\ntower,autumn,7\n")
    assert " tiles.csv, row 3, column C (roads)\n" in run("import tiles.csv --pack mine", status=1).stderr
    assert os.listdir() == ["tiles.csv"]


def test_a_shipped_pack_is_never_written_but_may_be_compared():
    assert "--pack my_harbour" in run("import tiles.csv --pack harbour", status=2).stderr
    assert "statue" not in load("harbour").tile_ids
    assert "4 tiles" in run("export xlsx -o boats.xlsx --pack tabletop --changed").stdout
    assert "4 tiles the same.\nNothing to change." in run("import boats.xlsx --pack tabletop").stdout


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ("export xslx -o a.xlsx", 'did you mean "xlsx"?'),
        ("export csv -o mine.yaml", "ends in .csv"),
        ("export csv mine -o a.csv", "write --pack mine"),
        ("import tiles.csv --pack mine --extends farmer", 'did you mean "farmers"?'),
        ("import tiles.csv --pack mine --column roads=scroe", "write score or ignore"),
        ("import tiles.csv --pack mine --column Qty=copies", 'there is no column "Qty"'),
        ("import tiles.csv --pack mine --column score", "HEADER=KEY"),
        ("import tiles.csv --pack mine --sheet Tiles", "it is a CSV file"),
        ("import missing.csv --pack mine", "missing.csv: No such file"),
    ],
)
def test_a_wrong_call_gets_its_way_out(call, says):
    assert says in run(call, status=2).stderr


def test_a_forgotten_parent_is_told_once_with_the_option_that_adds_it():
    Path("tiles.csv").write_text(
        "id,deck,use\npen,spring,produce 1 sheep\nsty,spring,prodcue 1 wood\nbyre,spring,produce 1 cow\n"
    )
    told = run("import tiles.csv --pack mine", status=1).stderr
    assert told.count("unknown-piece") == 1 and "add --extends farmers" in told
    assert (
        '"prodcue 1 wood" as "produce 1 wood" in sty.use'
        in run("import tiles.csv --pack mine --extends farmers --fix").stdout
    )
    assert "extends: farmers\n" in Path("mine.yaml").read_text()


def test_a_column_in_doubt_is_asked_about_with_the_options_that_answer():
    Path("tiles.csv").write_text("Tile,Season,No.,Upgraded VP,Upgrade cost\nStatue,Autumn,2,4,1 wood\n")
    asked = run("import tiles.csv --pack mine", status=1)
    assert "Read column D (Upgraded VP) as upgraded.score" in asked.stdout
    assert "add --column No.=copies, --column No.=order or --column No.=ignore" in asked.stderr
    assert os.listdir() == ["tiles.csv"]
    assert "Read column C (No.) as copies" in run("import tiles.csv --pack mine --column No.=qty").stdout
    assert "statue_2" in load("mine").tile_ids


def test_json_has_the_columns_the_repairs_and_the_changes_or_else_the_mistakes():
    Path("tiles.csv").write_text("Tile,VP\nKeythedral,10 points\n")
    told = data("import tiles.csv --pack mine --json")
    assert [(each["header"], each["key"]) for each in told["columns"]] == [("Tile", "name"), ("VP", "score")]
    [repair], [change] = told["repairs"], told["changes"]
    assert (repair["written"], repair["read"]) == ("10 points", "10")
    assert [change[key] for key in ("tile", "key", "before", "after")] == ["keythedral", "score", "12", "10"]
    assert told["files"] == ["mine.yaml"]
    Path("tiles.csv").write_text("Tile,Bonus\nKeythedral,10\n")
    told = json.loads(run("import tiles.csv --pack mine --json", status=1).stdout)
    assert (told["summary"], told["columns"][1]["key"]) == (None, None)
    assert [each["code"] for each in told["diagnostics"]] == ["unclear-column"]
