from functools import partial
from pathlib import Path

import pytest

from kfdsl.spreadsheets.edits import TileEdit
from kfdsl.spreadsheets.importing import planned_import, save
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio import atomic_write
from kfdsl.yamlio.editing.entries import EntryEdit, with_entries_edited
from kfdsl.yamlio.editing.values import with_value
from tests.spreadsheets.imports import BASE, PACK, as_file, errors, imported, planned

MINE = """\
extends: base  # the parent
tiles:
  # My first tile.
  kiln:
    deck: summer
    roads: 1 4
    use: Produce 2 gold    # or 3?
    upgraded: {cost: 1 wood, use: produce 3 gold}

  statue: {deck: autumn, roads: [2], score: 4}  # plain

# Too strong.
change:
  keythedral: {score: 10}
"""


def test_only_what_differs_is_changed():
    sheet = "id,roads,use,score\nkiln,4 1,produce 3 gold,\nstatue,2,,4.0\nKeythedral,,,10\n"
    assert planned(sheet, MINE).edits == [
        TileEdit(("tiles", "kiln", "use"), "produce 3 gold", "Produce 2 gold"),
    ]
    assert imported(sheet, MINE) == MINE.replace("Produce 2", "produce 3")


def test_an_inherited_tile_goes_under_change_with_only_what_differs():
    sheet = "id,deck,score,cargo spring,cargo.summer\n"
    sheet += "ianvincible,boat,6,5 random workers and 1 random skill,1 gold"
    assert (
        imported(sheet)
        == f"{BASE}\nchange:\n  ianvincible:\n    score: 6\n    cargo:\n      summer: 1 gold\n"
    )


def test_a_change_back_to_the_parents_value_is_deleted():
    assert "keythedral" not in imported("id,score\nkeythedral,12\n", MINE)


def test_an_empty_cell_keeps_the_value_and_says_so():
    plan = planned("id,use,upgraded.cost\nkiln,,2 wood\n", MINE)
    [warning] = plan.diagnostics
    assert [edit.path for edit in plan.edits] == [("upgraded", "cost")]
    assert (warning.span.file, warning.message) == (
        "tiles, row 2, column B (use)",
        'this cell is empty, so "kiln" keeps its use',
    )


def test_null_takes_a_key_away_and_the_side_goes_with_its_last():
    text = imported("id,upgraded.cost,upgraded.use,score\nkiln,null,NULL,null\n", MINE)
    assert text == MINE.replace("    upgraded: {cost: 1 wood, use: produce 3 gold}\n", "")


def test_a_side_that_was_taken_away_comes_back_with_only_the_keys_of_the_sheet():
    text = imported("id,upgraded.cost\ninn,5 gold\n", f"{BASE}change:\n  inn:\n    upgraded: null\n")
    assert text.endswith("    upgraded:\n      cost: 5 gold\n      use: null\n")


ADDING = """\
extends: base
tiles:
  statue:
    deck: autumn
    score: 4
    upgraded: {cost: 1 gold, score: {add: 1 per gold}}
change:
  keythedral: {score: {add: 1 per green}}  # a tithe
  gold_mine: {tags: {add: [farm]}}
"""


@pytest.mark.parametrize(
    ("row", "old", "new"),
    [
        ('keythedral,"12\n1 per green"', "", ""),
        ('keythedral,"12\n2 per green"', "1 per green", "2 per green"),
        ('keythedral,"9\n1 per green"', "{add: 1 per green}", "{add: 1 per green, replace 12: 9}"),
        ("keythedral,12", "  keythedral: {score: {add: 1 per green}}  # a tithe\n", ""),
        ('gold_mine,,,"farm, pit"', "[farm]", "[farm, pit]"),
        ('statue,5,"4\n1 per gold"', "score: 4", "score: 5"),
        ('statue,5,"5\n1 per gold"', "score: 4", "score: 5"),
        ('statue,4,"4\n2 per gold"', "1 per gold", "2 per gold"),
    ],
)
def test_a_list_that_the_pack_only_adds_to_stays_so(row, old, new):
    assert imported(f"id,score,upgraded.score,tags\n{row}\n", ADDING) == ADDING.replace(old, new)


def test_a_row_without_an_id_is_known_by_its_name():
    pack = f"{BASE}tiles:\n  s1: {{name: Big Statue, deck: autumn, score: 4}}\n"
    plan = planned("name,deck,score\nBig Statue,autumn,5\nBaker's oven,autumn,2\n", pack)
    assert [edit.address for edit in plan.edits] == [("tiles", "s1", "score"), ("tiles", "bakers_oven")]
    assert plan.edits[1].value["name"] == "Baker's oven"


def test_every_mistake_names_its_cell():
    sheet = """id,deck,roads,use,score,upgraded.cost,upgraded.use,rules.use.mx
        kiln,,1 7,,,,,
        statue,sommar,,,"4\n2 per clay",,,
        tower,autumn,,produce 1 wood and,,,produce 1 gold,3
        keythedrl,,,,9,,,"""
    assert {error.span.file.removeprefix("tiles, "): error.code for error in errors(sheet, MINE)} == {
        "row 2, column C (roads)": "out-of-range",
        "row 3, column B (deck)": "unknown-deck",
        "row 3, column E (score)": "unknown-piece",
        "row 4, column D (use)": "unfinished-sentence",
        "row 4, column F (upgraded.cost)": "missing-key",
        "row 4, column H (rules.use.mx)": "unknown-rule",
        "row 5, column B (deck)": "missing-key",
    }


def test_an_attachment_in_an_unknown_deck_gets_a_list_of_the_decks():
    [error] = errors("id,deck,cost,score\nshed,Fall,1 wood,3\n", "extends: merchants\n")
    assert '"fall" starts a new deck' in error.help and "extension" in error.help


def test_the_way_out_of_a_piece_that_the_pack_lacks_works():
    sheet = "id,deck,roads,use\npit,spring,1,produce 2 clay\n"
    [error] = errors(sheet)
    line = "pieces: {clay: {family: resource, count: 24}}"
    assert f'start mine.yaml with the lines "extends: base" and "{line}"' in error.help
    assert "produce 2 clay" in imported(sheet, f"{BASE}{line}\n")


def test_a_deck_that_no_season_offers_is_told():
    [warning] = planned("id,deck,roads,score\nstatue,festival,1,3\n").diagnostics
    assert (warning.code, warning.span.file) == ("never-offered", "tiles, row 2, column B (deck)")


@pytest.mark.parametrize("score", ["3", "3 VP"])
def test_a_deck_may_have_the_name_that_players_give_it(score):
    sheet = f"id,deck,roads,score\nstatue,Fall,1,{score}\n"
    assert "deck: autumn" in imported(sheet)
    assert not planned(sheet).diagnostics
    assert "autumn" not in imported(sheet, f"{BASE}decks: {{fall: {{}}}}\n")


def test_a_removed_tile_does_not_come_back_unasked():
    assert [error.code for error in errors("id,deck\ninn,spring\n", f"{BASE}remove: [inn]\n")] == [
        "removed-tile"
    ]


def test_an_error_of_the_pack_is_shown_in_its_file_unless_the_sheet_mends_it():
    pack = MINE.replace("2 gold", "2 golf")
    [error] = errors("id,score\nstatue,5\n", pack)
    assert (error.span.file, error.span.line) == ("mine.yaml", 7)
    assert "golf" not in imported("id,use\nkiln,produce 2 gold\n", pack)


@pytest.mark.parametrize(
    "text",
    [
        MINE,
        MINE.replace("\n", "\r\n"),
        MINE.replace("{cost", "&side {cost").replace("score: 4", "upgraded: *side"),
        "tiles: {kiln: {deck: summer}, statue: {deck: autumn}}",
        "tiles:\n    Kiln:\n        note: |\n            a\n            b\n    statue:\n        deck: autumn",
    ],
    ids=range(5),
)
def test_values_set_in_bulk_give_the_text_that_they_give_one_by_one(text):
    values = {
        ("tower",): {"deck": "autumn"},
        ("kiln", "upgraded", "cost"): "2 wood",
        ("statue", "roads"): ["1", "2"],
        ("well",): {"deck": "spring", "upgraded": {"cost": "none"}},
        ("gate",): {"deck": "spring"},
    }
    one_by_one = text
    for path, value in values.items():
        one_by_one = with_value(one_by_one, ("tiles", *path), value)
    edits = [EntryEdit(at[0], partial(with_value, path=("tiles", *at), value=values[at])) for at in values]
    assert with_entries_edited(text, "tiles", edits) == one_by_one


@pytest.fixture
def plan():
    Path("pack").mkdir()
    Path("pack/game.yaml").write_text(BASE)
    Path("pack/autumn.yaml").write_text("tiles:\n  statue: {deck: autumn, score: 4}\n")
    Path("pack/spring.yaml").write_bytes("tiles:\r\n  ford: {deck: spring, score: 1}\r\n".encode("utf-16"))
    return planned_import(as_file(b"id,deck,score\nstatue,,5\npond,spring,2\nkeythedral,,9\n"), "pack", {})


def files():
    return {file.name: file.read_bytes() for file in Path("pack").iterdir()}


def test_in_a_folder_each_edit_goes_to_its_file(plan):
    save(plan)
    assert "score: 5" in Path("pack/autumn.yaml").read_text()
    assert "  pond:\r\n" in files()["spring.yaml"].decode("utf-16")
    assert "keythedral" in Path("pack/game.yaml").read_text()


@pytest.mark.parametrize("failure", [PackError([]), KeyboardInterrupt()], ids=["disk full", "Ctrl-C"])
def test_if_the_last_file_cannot_be_written_none_is(plan, monkeypatch, failure):
    before, rewrite = files(), atomic_write.rewrite

    def fail_at_the_last(file, text):
        if file.name == "spring.yaml":
            assert files() != before
            raise failure
        rewrite(file, text)

    monkeypatch.setattr(atomic_write, "rewrite", fail_at_the_last)
    with pytest.raises(type(failure)):
        save(plan)
    assert files() == before


def test_a_file_that_changed_meanwhile_is_not_overwritten(plan):
    Path("pack/game.yaml").write_text(f"{BASE}name: Mine\n")
    before = files()
    with pytest.raises(PackError, match="changed elsewhere"):
        save(plan)
    assert files() == before


def test_a_piece_of_an_expansion_asks_for_that_pack_and_not_for_a_new_piece():
    [error] = errors("id,deck,use\npen,spring,produce 1 sheep\n")
    assert '"extends: farmers"' in error.help and "new piece" not in error.help


def test_a_parent_is_added_to_those_that_the_pack_has():
    plan = planned_import(as_file(b"id,score\nstatue,5\n"), PACK, {PACK: MINE}, ["base", "quick"])
    assert plan.before == {PACK: MINE}
    assert plan.after[PACK] == MINE.replace("base ", "[base, quick] ").replace("score: 4", "score: 5")


def test_a_sheet_that_needs_repairs_changes_nothing_the_second_time():
    sheet = b'id,deck,score,upgraded.cost\nstatue,Autum,4 points,\nkiln,,,"1 wood, 1 stoen"\n'
    first = planned_import(as_file(sheet), PACK, {PACK: MINE})
    assert first.after[PACK] == MINE.replace("1 wood", "1 wood and 1 stone")
    assert len(first.repairs) == 3
    assert planned_import(as_file(sheet), PACK, first.after).after == {}


def test_new_sections_go_before_the_tests():
    text = imported("id,deck,score\nstatue,autumn,4\nkeythedral,,9\n", f"{BASE}tests: {{}}\n")
    assert text.index("change:") < text.index("tiles:") < text.index("tests:")
