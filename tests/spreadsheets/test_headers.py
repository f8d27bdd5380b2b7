"""Headers as designers write them are read for certain, or asked about."""

import shutil
from pathlib import Path

import pytest

from kfdsl.spreadsheets.headers import Headers
from kfdsl.yamlio.collector import Mistakes
from tests.cli.calls import run
from tests.spreadsheets.imports import BASE, as_file, errors, imported, opened, read, workbook

FIELDS = {
    "use": ["Action", "Effect", "Tile effect", "Worker action", "Action text"],
    "score": ["VP", "VPs", "Points", "Victory Points", "End-game scoring", "Score (VP)"],
    "ability": ["Power", "Abilities", "Special ability", "Passive effect"],
}
FRONT = ["{}", "Front {}", "{} (front)", "Side A {}", "Base {}", "Un-upgraded {}", "{} before upgrade"]
BACK = ["Upgraded {}", "{} (back)", "Side B {}", "{} when upgraded", "Level 2 {}", "upg_{}", "B-side: {}"]
OTHERS = {
    "name": ["Tile", "Title", "Tile name", "Building"],
    "deck": ["Season", "Tile season"],
    "copies": ["Qty", "Count", "Quantity", "No. of copies", "# in deck", "How many copies"],
    "players": ["Player count", "Number of players"],
    "upgraded.cost": ["Upgrade cost", "Cost to upgrade", "UpgradeCost", "Price (upgrade)"],
    "roads": ["Road edges", "Roads (1-6)"],
    "note": ["Notes", "Comments", "Flavour text", "Designer's notes"],
    "cargo.spring": ["Spring cargo", "Cargo (spring)"],
    "numbers.count": ["numbers.count"],
}


def keys(sheet, pack="base", **choices):
    """What each column is read as. One that is asked about is "?"."""
    file = as_file(sheet, **choices)
    file.rows(opened(pack).content, Mistakes())
    return " ".join(each.key or "?" for each in file.columns)


def test_a_header_is_any_side_with_any_word_for_a_key():
    meanings = Headers(opened("base").content, {}).meanings
    for key, fields in FIELDS.items():
        for sides, meant in ((FRONT, key), (BACK, f"upgraded.{key}")):
            for header in (side.format(field) for side in sides for field in fields):
                assert meanings(header) == [meant], header
    for key, headers in OTHERS.items():
        assert [meanings(header) for header in headers] == [[key]] * len(headers)


@pytest.mark.parametrize(
    ("headers", "cells", "read_as"),
    [
        ("Action,Cost,Upgraded action", "a,1 wood,b", "use upgraded.cost upgraded.use"),
        ("Action,Upgrade,Upgraded action", "a,1 wood,b", "use upgraded.cost upgraded.use"),
        ("Cost,Action", "1 wood,a", "? use"),
        ("Cost,Action,Upgrade cost", "1 wood,a,1 gold", "? use upgraded.cost"),
        ("Cost,Action,Upgraded action", "1 wood,a,", "? use upgraded.use"),
        ("Action,Upgrade,Upgraded VP", "a,3 wood,4", "use ? upgraded.score"),
        ("Text,VP", "get 2 wood,3", "? score"),
        ("Description", "get 2 wood", "?"),
        ("Action,Text,Description", "a,b,c", "use text note"),
        ("text", "a", "text"),
        ("Type", "Production", "?"),
        ("No.", "2", "?"),
        ("Action,Effect", "a,b", "use ?"),
        ("Points,score", "1,2", "? score"),
        ("Notes,Comments", "a,2 wood is a lot", "note ignore"),
        ("Number of roads,Upgraded roads,VP+,VP front/back,Action cost", "a,a,a,a,a", "? ? ? ? ?"),
        ("Scroe,Anzahl,Wood,Twist,Kicker,", "a,2,x,free gold,the owner may go again,2 wood", "? ? ? ? ? ?"),
        ("Designer,Status,Rating,Who,x-VP,Old VP", "Ann,2 tests left,4,Bob,3,", " ".join(["ignore"] * 6)),
    ],
)
def test_a_doubtful_header_is_settled_by_what_is_certain_or_asked_about(headers, cells, read_as):
    sheet = f"Tile,Season,{headers}\nKiln,Spring,{cells}\n"
    assert keys(sheet) == f"name deck {read_as}"
    assert any(each.severity == "error" for each in read(sheet)[1]) == ("?" in read_as)


def test_only_a_near_miss_gets_a_guess():
    nearest = Headers(opened("base").content, {}).nearest
    assert [nearest(each) for each in ("Upgarded VP", "Rarity", "Lore")] == [["upgraded.score"], [], []]


def test_cells_settle_a_header_too():
    assert keys("No.,Tile,Type\n1,A1,Spring\n2,A2,winter\n3,A3,Spring\n") == "ignore name deck"
    assert keys("No.,Tile,Qty\n1,A1,1\n2,A2,2\n4,A3,3\n") == "? name copies"
    assert keys("Name,Deck,Cost\nPorch,extension,1 wood\n", "merchants") == "name deck cost"


TWO_ROWS = [
    ",,Front,,Upgraded,,,\nTile,Season,Action,VP,Cost,Action,VP,Notes",
    "My tiles\nTitle,Mine,Season,1\n,,Side A,,Side B\nTile,Season,Action,VP,Cost,Action,VP,Notes",
    "Tile,Season,Front,,Upgraded,,,Notes\n,,Action,VP,Cost,Action,VP,",
    "Scoring tiles\n,,Front,,Upgraded,,,\n\nTile,Season,Action,VP,Cost,Action,VP,Notes",
    "Tile,,Front,,Upgraded,,,\nName,Season,Action,VP,Cost,Action,VP,Notes",
]


@pytest.mark.parametrize("headers", TWO_ROWS)
def test_two_rows_of_headers_are_one(headers):
    [edit], mistakes = read(f"{headers}\nKiln,Spring,a,1,1 wood,b,2,new\n")
    upgraded = {"cost": "1 wood", "use": "b", "score": "2"}
    assert edit.value == {"deck": "spring", "use": "a", "score": "1", "upgraded": upgraded, "note": "new"}
    assert mistakes == []


def test_the_sides_may_stand_under_the_keys():
    sheet = "Tile,Action,,VP,\n,Front,Back,Front,Back\nKiln,a,b,1,2\n"
    assert keys(sheet) == "name use upgraded.use score upgraded.score"


def test_only_merged_cells_say_where_a_side_ends():
    rows = [[None, None, "Upgraded"], ["Tile", "Action", "Action", "VP", "Ability"], ["Kiln", *"abcd"]]
    assert keys(workbook(T=rows)) == "name use upgraded.use ? ?"
    merged = workbook(lambda book: book["T"].merge_cells("C1:D1"), T=rows)
    assert keys(merged) == "name use upgraded.use upgraded.score ability"


def test_a_hidden_column_is_asked_about():
    sheet = workbook(
        lambda book: book["T"].column_dimensions.group("B", "F", hidden=True), T=[["id", "VP"], ["inn", 3]]
    )
    assert (keys(sheet), keys(sheet, answers=["VP=score"])) == ("id ?", "id score")


def test_the_user_says_what_a_column_means_by_its_header_or_its_letter():
    sheet = "Plättchen;Jahreszeit;VP;VP;B\nOfen;spring;1;2;3\n"
    assert "no row of headers" in read(sheet)[1][0].message
    answers = ["plättchen=name", "Jahreszeit=Season", "D=upgraded VP", "B=ignore"]
    assert keys(sheet, answers=answers) == "name deck score upgraded.score ignore"


def test_the_user_picks_the_sheets():
    headers = ["Tile", "Season", "VP"]
    book = workbook(Old=[headers, ["Kiln", "spring", 1]], New=[headers, ["Kiln", "spring", 2]])
    assert [each.code for each in read(book)[1]] == ["duplicate-tile"]
    [edit], mistakes = read(book, picked=["new"])
    assert (edit.value["score"], mistakes) == ("2", [])
    assert keys(book, answers=["Old:C=ignore"]) == "name deck ignore name deck score"
    assert read(book, picked=["Newer"])[1][0].help == "pick Old or New"


def test_a_second_sheet_with_more_of_the_tiles_is_not_dropped():
    tiles = [["Tile", "Season", "Action", "VP"], ["Kiln", "spring", "produce 1 wood", 1]]
    more = [["Tile", "Upgraded VP", "Designer"], ["Kiln", 3, "Ann"]]
    assert "duplicate-tile" in [each.code for each in read(workbook(Tiles=tiles, Backs=more))[1]]
    bonuses = [["Tile", "Bonus"], ["Kiln", 3]]
    assert [each.code for each in read(workbook(Tiles=tiles, More=bonuses))[1]] == ["unclear-column"]
    nameless = [["Gebäude", "Effect"], ["Pit", "produce 1 gold"]]
    assert [each.code for each in read(workbook(Tiles=tiles, More=nameless))[1]] == ["unreadable-sheet"]
    edits, [warning] = read(workbook(Tiles=tiles, Testers=[["Name", "Notes"], ["Ann", "likes boats"]]))
    assert (len(edits), warning.code) == (1, "unread-cells")


@pytest.mark.parametrize(
    ("cells", "written"),
    [
        ("0,1,,0", ""),
        ("3,2,,0", "    copies: 2\n    score: 3\n"),
        ("0,1,1 wood,0", "    upgraded:\n      cost: 1 wood\n"),
        ("3,1,1 wood,0", "    score: 3\n    upgraded:\n      cost: 1 wood\n      score: 0\n"),
    ],
)
def test_a_score_of_0_is_written_only_where_it_says_something(cells, written):
    sheet = f"Tile,Season,VP,Qty,Upgrade cost,Upgraded VP\nKiln,Spring,{cells}\n"
    pack = imported(sheet)
    assert pack == f"{BASE}\ntiles:\n  kiln:\n    deck: spring\n{written}"
    assert imported(sheet, pack) == pack


def test_an_upgraded_score_of_0_is_written_once_the_front_gets_one():
    for score in (0, 3):
        Path("a.csv").write_text(f"Tile,Season,VP,Upgrade cost,Upgraded VP\nKiln,Spring,{score},1 wood,0\n")
        run("import a.csv --pack mine")
    assert Path("mine.yaml").read_text().endswith("      score: 0\n")


def test_a_designers_sheet_imports_in_one_step_and_changes_nothing_the_second_time():
    shutil.copy(Path(__file__).with_name("own_headers.csv"), "a.csv")
    call = "import a.csv --pack mine"
    first = run(call)
    assert 'Read "Pay 1 keyple to get 3 gold" as "pay 1 worker then produce 3 gold"' in first.stdout
    assert first.stderr == ""
    assert "no mistakes" in run("check mine").stdout
    pack = Path("mine.yaml").read_text()
    assert "cost: 1 wood and 1 stone" in pack and "score: 0" not in pack
    assert "Nothing to change" in run(call).stdout
    Path(".mine.imports").unlink()
    assert "Nothing to change" in run(call).stdout


def test_the_readings_of_an_ambiguous_cell_are_shown_at_that_cell():
    [error] = errors("Tile,Season,Action\nPit,Spring,Get 1 wood and 1 stone or 1 gold\n")
    assert (error.span.file, len(error.meanings)) == ("tiles, row 2, column C (use)", 2)
    assert "Get 1 wood" in error.help and all(each.english in error.help for each in error.meanings)


def test_points_in_a_column_of_effects_are_not_taken_for_a_use():
    for header, cell in (
        ("Effect", "4 VP"),
        ("Effect", "4 VP per skill"),
        ("Action", "2 points for each wood"),
    ):
        [error] = errors(f"Tile,Season,{header}\nHall,Winter,{cell}\n")
        assert "at the end of the game" in error.message
    assert "use: gain 4 points" in imported("Tile,Season,Action\nHall,Spring,4 VP\n")


def test_a_cell_may_hold_a_list_in_brackets_or_say_that_nothing_applies():
    [edit], _ = read('Tile,Season,Action,VP,Notes\nHall,Winter,N/A,"[3, ""min(1, 2)""]",n/a\n')
    assert edit.value == {"deck": "winter", "score": ["3", "min(1, 2)"], "note": "n/a"}


def test_a_sheet_is_known_by_its_name_wherever_it_is_imported_from():
    Path("downloads").mkdir()
    for file in ("a.csv", "downloads/a.csv"):
        Path(file).write_text("Tile,Season,VP\nKiln,Spring,4\n")
    run("import downloads/a.csv --pack mine")
    Path("mine.yaml").write_text(Path("mine.yaml").read_text().replace("score: 4", "score: 5"))
    assert "Kept kiln.score: 5" in run("import a.csv --pack mine").stdout
