import time

import pytest
from PIL import Image

import kfdsl
from kfdsl.yamlio import atomic_write

PACK = """\
# Clay works.
extends: base

params: {yield: 2}

tiles:
  kiln:   # our first tile
    deck: summer
    roads: [1, 3, 5]
    use: produce yield wood   # generous?

tests:
  the kiln gives wood:
    given: {offer: [kiln], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann use kiln 1 red, home_1 holds 2 wood]
"""
USE = ("tiles", "kiln", "use")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "clay.yaml"
    path.write_text(PACK)
    return path


def tile(pack, id):
    return next(tile for tile in pack["tiles"] if tile["id"] == id)


def edit(studio, address, value):
    """As the page does it, saying what it showed."""
    pack = studio.see("/pack")
    seen = tile(pack, address[1])["fields"] if address[0] == "tiles" else pack["values"]
    for key in address[2 * (address[0] == "tiles") :]:
        seen = (seen or {}).get(key)
    return studio.ask("/pack/edits", address=address, value=value, seen=seen)


def studied(studio, **plan):
    status = studio.ask("/study", **plan)
    while status["is_running"]:
        time.sleep(0.05)
        status = studio.see("/study")
    return status


def test_a_pack_that_adds_to_a_list_still_adds_after_a_save(open_studio, file):
    adds = "extends: base\nchange:\n  keythedral:\n    score: {add: 1 per iron}\n    tags: {add: old}\n"
    file.write_text(adds)
    studio, score = open_studio(file), ("tiles", "keythedral", "score")
    assert tile(studio.see("/pack"), "keythedral")["fields"]["score"] == ["12", "1 per iron"]
    for address, value, saved in [
        (("tiles", "keythedral", "note"), "tall", adds + "    note: tall\n"),
        (("tiles", "keythedral", "note"), None, adds),
        (score, ["12", "2 per iron"], adds.replace("1 per", "2 per")),
        (("tiles", "keythedral", "tags"), None, adds.replace("1 per", "2 per").partition("    tags")[0]),
        (score, ["9", "2 per iron"], adds.partition("1 per")[0] + "2 per iron, replace 12: 9}\n"),
    ]:
        edit(studio, address, value)
        studio.ask("/pack/save")
        assert file.read_text() == saved


def test_an_edit_shows_at_once_outlasts_a_restart_and_is_saved_in_place(open_studio, file):
    studio = open_studio(file)
    before = studio.see("/pack")
    after = edit(studio, USE, "produce 3 gold")
    assert tile(after, "kiln")["sides"][0]["lines"] == [
        {"field": ["use"], "label": "Use", "english": "produce 3 gold"}
    ]
    assert [
        a["id"] for a, b in zip(after["tiles"], before["tiles"], strict=True) if a["look"] != b["look"]
    ] == ["kiln"]
    assert file.read_text() == PACK
    assert open_studio(file).ask("/pack/save")["edits"] == []
    assert file.read_text() == PACK.replace("produce yield wood", "produce 3 gold")
    assert studio.see("/pack")["edits"] == []


def test_a_mistake_is_pinned_to_its_field_with_its_repair(open_studio, file):
    studio = open_studio(file)
    pack = edit(studio, ("tiles", "kiln", "score"), ["3", "2 per wod here"])
    (problem,) = pack["diagnostics"]
    assert problem["address"] == ["tiles", "kiln", "score"]
    assert problem["marked"] == ["2 per ", "wod", " here"]
    assert problem["fix"] == {"title": "Write “wood”", "value": ["3", "2 per wood here"], "certain": True}
    assert not pack["is_playable"] and tile(pack, "kiln")["look"]
    assert "mend the pack first" in studio.refusal("/games", players=[{"name": "A"}, {"name": "B"}])


def test_an_edit_made_elsewhere_shows_and_is_kept(open_studio, file):
    studio = open_studio(file)
    edit(studio, USE, "produce 3 gold")
    elsewhere = PACK.replace("[1, 3, 5]", "[2, 4]  # fewer")
    file.write_text(elsewhere)
    assert tile(studio.see("/pack"), "kiln")["fields"]["roads"] == ["2", "4"]
    studio.ask("/pack/save")
    assert file.read_text() == elsewhere.replace("produce yield wood", "produce 3 gold")


@pytest.mark.parametrize(("answer", "kept"), [(True, "3 gold"), (False, "1 iron")])
def test_a_field_changed_in_both_places_waits_for_the_designer(open_studio, file, answer, kept):
    studio = open_studio(file)
    elsewhere = PACK.replace("yield wood", "1 iron")
    file.write_text(elsewhere)
    (draft,) = studio.ask("/pack/edits", address=USE, value="produce 3 gold", seen="produce yield wood")[
        "drafts"
    ]
    assert [line.split()[:5:4] for line in draft["clash"]] == [["-", "gold"], ["+", "iron"]]
    assert "changed elsewhere" in studio.refusal("/pack/save")
    assert file.read_text() == elsewhere
    studio.ask("/pack/settle", file="clay.yaml", keep_mine=answer)
    studio.ask("/pack/save")
    assert file.read_text() == PACK.replace("yield wood", kept)


def test_edits_wait_while_the_file_cannot_be_read(open_studio, file):
    studio = open_studio(file)
    edit(studio, ("tiles", "kiln", "roads"), None)
    file.write_text(PACK + "  oops: [\n")
    assert not studio.see("/pack")["is_playable"]
    assert "clay.yaml" in studio.refusal("/pack/edits", address=USE, value="gain 1 point")
    file.write_text(PACK)
    studio.ask("/pack/save")
    assert file.read_text() == PACK.replace("    roads: [1, 3, 5]\n", "")


def test_editing_a_shipped_pack_makes_a_variant(open_studio, tmp_path):
    studio = open_studio("tabletop")
    edit(studio, ("tiles", "keythedral", "score"), "10")
    edit(studio, ("tiles", "key_mine", "upgraded"), None)
    edit(studio, ("tiles", "well"), None)
    edit(studio, ("rules", "use.max"), "8")
    added = studio.ask("/pack/tiles", name="Młyn: wodny!", deck="autumn", like="keythedral")["result"]
    edit(studio, ("tiles", added, "roads"), ["2"])
    studio.ask("/pack/save")
    variant = tmp_path / "my_tabletop.yaml"
    assert " ".join(variant.read_text().split()) == (
        "format: 1 extends: tabletop rules: use.max: 8 remove: [well] "
        "change: keythedral: score: 10 key_mine: upgraded: null "
        'tiles: młyn_wodny: name: "Młyn: wodny!" deck: autumn roads: [2] score: 10'
    )
    assert "well" not in kfdsl.load(variant).tile_ids

    again = open_studio("tabletop")
    assert tile(edit(again, ("tiles", "keythedral", "score"), "12"), "keythedral")["origin"] == "inherited"
    again.ask("/pack/save")
    assert "keythedral" not in variant.read_text()


def test_a_file_that_only_has_the_variants_name_is_left_alone(open_studio, tmp_path):
    (tmp_path / "my_tabletop.yaml").write_text("extends: base\n")
    assert open_studio("tabletop").workspace.pack.name == "my_tabletop_2.yaml"


def test_a_removal_joins_those_that_the_pack_has(open_studio, file):
    file.write_text(PACK + "remove: inn, well\n")
    studio = open_studio(file)
    edit(studio, ("tiles", "kiln"), None)
    edit(studio, ("tiles", "barn"), None)
    studio.ask("/pack/save")
    assert not {"inn", "well", "barn", "kiln"} & set(kfdsl.load(file).tile_ids)


def test_each_edit_of_a_folder_goes_to_the_file_that_has_the_tile(open_studio, tmp_path):
    folder = tmp_path / "clay"
    folder.mkdir()
    (folder / "a.yaml").write_text("extends: base\r\nparams: {yield: 2}\r\n", "utf-16", newline="")
    (folder / "b.yaml").write_text("tiles:\n  kiln: {deck: summer, roads: 1 3, use: produce yield wood}\n")
    studio = open_studio(folder)
    edit(studio, ("params", "yield"), "3")
    edit(studio, USE, "produce yield iron")
    studio.ask("/pack/save")
    assert (folder / "a.yaml").read_bytes().decode("utf-16") == "extends: base\r\nparams: {yield: 3}\r\n"
    assert (
        folder / "b.yaml"
    ).read_text() == "tiles:\n  kiln: {deck: summer, roads: 1 3, use: produce yield iron}\n"
    assert [path.name for path in tmp_path.iterdir()] == ["clay"]


def test_a_save_that_fails_at_one_file_changes_none(open_studio, tmp_path, monkeypatch):
    folder = tmp_path / "clay"
    folder.mkdir()
    texts = {"a.yaml": "extends: base\nparams: {yield: 2}\n", "b.yaml": PACK[PACK.index("tiles:") :]}
    for name, text in texts.items():
        (folder / name).write_text(text)
    studio = open_studio(folder)
    edit(studio, ("params", "yield"), "3")
    edit(studio, USE, "produce yield iron")
    rewrite = atomic_write.rewrite

    def fail_at_the_second(path, text):
        rewrite(folder if path.name == "b.yaml" else path, text)

    with monkeypatch.context() as patch:
        patch.setattr(atomic_write, "rewrite", fail_at_the_second)
        assert "cannot be saved" in studio.refusal("/pack/save")
    assert {name: (folder / name).read_text() for name in texts} == texts
    studio.ask("/pack/save")
    assert "yield: 3" in (folder / "a.yaml").read_text() and "iron" in (folder / "b.yaml").read_text()


def test_art_comes_only_from_the_packs_folder(open_studio, tmp_path):
    folder = tmp_path / "clay"
    folder.mkdir()
    (folder / "clay.yaml").write_text(PACK)
    for path in (tmp_path / "private.png", folder / "kiln.png"):
        Image.new("RGB", (8, 8), "red").save(path)
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    studio = open_studio(folder)
    for art in ("../private.png", str(tmp_path / "private.png"), "link.png", "kiln.png"):
        pack = edit(studio, ("tiles", "kiln", "art"), art)
        is_drawn = "data:image/png" in studio.get("/api/pack/tile.svg?tile=kiln").text
        assert (is_drawn, not pack["diagnostics"]) == (art == "kiln.png",) * 2


def test_the_tests_run_on_the_unsaved_edits(open_studio, file):
    studio = open_studio(file)
    assert [test["passed"] for test in studio.ask("/pack/test")["tests"]] == [True]
    edit(studio, ("params", "yield"), "1")
    (failed,) = studio.ask("/pack/test")["tests"]
    assert "home_1 holds 2 wood" in failed["diagnostics"][0]["message"]


def test_a_variant_without_tests_runs_those_of_its_shipped_pack(open_studio):
    run = open_studio("quick").ask("/pack/test")
    assert run["borrowed_from"] == "quick" and {test["passed"] for test in run["tests"]} == {True}


def test_a_study_counts_its_games_and_its_report_outlasts_a_restart(open_studio, file):
    studio = open_studio(file)
    assert "a study takes 2 to" in studied(studio, players=2, games=1)["message"]
    status = studied(studio, players=2, games=2)
    assert (status["done"], status["total"], status["message"]) == (2, 2, None)
    report = open_studio(file).get("/api/study/report")
    assert "<svg" in report.text and "sandbox" in report.headers["Content-Security-Policy"]
    assert report.text.split("<h2>")[1].startswith("Your new and changed tiles")


def test_a_study_that_crashes_says_so_on_the_page(open_studio, file, monkeypatch):
    monkeypatch.setattr("kfdsl.lab.run.running.StudyRun", lambda study: 1 / 0)
    assert "a fault in kfdsl" in studied(open_studio(file), players=2, games=2)["message"]


def test_a_mistake_in_a_test_is_shown_and_leaves_the_pack_playable(open_studio, file):
    file.write_text(PACK.replace("holds 2 wood", "holds 2 wod"))
    studio = open_studio(file)
    for pack in (studio.see("/pack"), edit(studio, USE, "produce yield stone")):
        assert [(each["file"], each["line"]) for each in pack["diagnostics"]] == [("clay.yaml", 15)]
        assert pack["is_playable"]


def test_lines_are_those_of_the_file_however_many_the_edits_add(open_studio, file):
    file.write_text(PACK + "pieces: {clay: {family: resorce, count: 9}}\n")
    studio = open_studio(file)
    pack = studio.ask("/pack/tiles", name="Pit", deck="spring", like="key_mine")
    assert [each["line"] for each in pack["diagnostics"] if each["severity"] == "error"] == [16]
    assert studio.refusal("/pack/test").endswith("clay.yaml, line 16)")
    file.write_text(PACK.replace("holds 2", "holds 9"))
    (failed,) = studio.ask("/pack/test")["tests"]
    assert failed["diagnostics"][0]["line"] == 15


def test_an_edit_follows_a_tile_that_was_renamed_elsewhere(open_studio, file):
    studio = open_studio(file)
    edit(studio, ("tiles", "kiln", "score"), "4")
    file.write_text(PACK.replace("kiln", "oven"))
    studio.ask("/pack/save")
    assert file.read_text() == PACK.replace("kiln", "oven").replace(
        "generous?\n", "generous?\n    score: 4\n"
    )


def test_an_edit_of_a_tile_that_was_deleted_elsewhere_does_not_go_to_its_neighbour(open_studio, file):
    pit = "extends: base\ntiles:\n  pit:\n    deck: spring\n"
    file.write_text(pit + "  kiln:\n    deck: summer\n")
    studio = open_studio(file)
    edit(studio, ("tiles", "kiln", "score"), "4")
    file.write_text(pit)
    assert "changed elsewhere" in studio.refusal("/pack/save")
    assert tile(studio.see("/pack"), "pit")["fields"] == {"deck": "spring"}
    assert studio.ask("/pack/settle", file="clay.yaml", keep_mine=False)["drafts"] == []


def test_a_tile_is_not_taken_for_gone_while_its_file_cannot_be_read(open_studio, tmp_path):
    folder = tmp_path / "clay"
    folder.mkdir()
    (folder / "a.yaml").write_text("extends: base\n")
    (folder / "b.yaml").write_text("tiles:\n  kiln: {deck: summer}\n")
    studio = open_studio(folder)
    edit(studio, USE, "produce 1 iron")
    (folder / "b.yaml").write_text("tiles:\n  kiln: {deck: summer\n")
    assert "b.yaml" in studio.refusal("/pack/edits", address=USE, value="produce 2 iron")
    (folder / "b.yaml").write_text("tiles:\n  kiln: {deck: autumn}\n")
    studio.ask("/pack/save")
    assert (folder / "b.yaml").read_text() == "tiles:\n  kiln: {deck: autumn, use: produce 1 iron}\n"
    assert (folder / "a.yaml").read_text() == "extends: base\n"


def test_a_tile_that_is_no_map_is_duplicated_as_an_empty_one(open_studio, file):
    file.write_text("extends: base\ntiles: {kiln: produce 1 wood}\n")
    pack = open_studio(file).ask("/pack/tiles", name="Oven", deck="spring", like="kiln")
    assert tile(pack, "oven")["fields"] == {"deck": "spring"}


def test_missing_art_is_one_warning_until_the_picture_is_there(open_studio, file):
    studio = open_studio(file)
    [problem] = edit(studio, ("tiles", "kiln", "art"), "kiln.png")["diagnostics"]
    assert (problem["severity"], problem["address"]) == ("warning", ["tiles", "kiln", "art"])
    Image.new("RGB", (2, 2)).save(file.with_name("kiln.png"))
    assert studio.see("/pack")["diagnostics"] == []


@pytest.mark.parametrize(
    ("pack", "id"),
    [
        ("extends: base\n", "mason"),
        ("extends: base\nchange:\n  mason:\n    upgraded:\n      score: null\n", "mason"),
        ("extends: base\ntiles:\n  kiln:\n    deck: summer\n    upgraded:\n      cost: 1 gold\n", "kiln"),
    ],
)
def test_an_upgraded_side_comes_back_after_a_save_and_a_restart(open_studio, file, pack, id):
    file.write_text(pack)
    studio = open_studio(file)
    edit(studio, ("tiles", id, "upgraded"), None)
    studio.ask("/pack/save")
    assert "upgraded" not in tile(studio.see("/pack"), id)["fields"]
    studio = open_studio(file)
    edit(studio, ("tiles", id, "upgraded"), {})
    studio.ask("/pack/save")
    assert file.read_text() == pack


def test_a_new_tile_that_is_removed_can_be_brought_back(open_studio, file):
    studio = open_studio(file)
    studio.ask("/pack/tiles", name="Pit", deck="spring")
    edit(studio, ("tiles", "pit", "use"), "gain 1 point")
    edit(studio, ("tiles", "pit"), None)
    pack = open_studio(file).ask("/pack/revert", address=("tiles", "pit"))
    assert tile(pack, "pit")["fields"]["use"] == "gain 1 point"


def test_an_emptied_param_of_the_pack_s_own_keeps_its_saved_value(open_studio, file):
    studio = open_studio(file)
    edit(studio, ("params", "yield"), "5")
    pack = edit(studio, ("params", "yield"), None)
    assert pack["edits"] == [] and pack["values"]["params"]["yield"] == "2"


@pytest.mark.parametrize(
    ("text", "face", "other", "saved"),
    [
        ("change: {boat_1a: {score: 1}}\n", "boat_1b", "boat_1a", "remove: [boat_1b]\n"),
        ("tiles:\n  a: {deck: summer, other_face: b}\n  b: {deck: summer}\n", "b", "a", ""),
    ],
)
def test_both_faces_are_removed_with_all_that_is_written_of_them(open_studio, file, text, face, other, saved):
    file.write_text(f"extends: base\n{text}")
    studio = open_studio(file)
    edit(studio, ("tiles", face), None)
    studio.ask("/pack/revert", address=("tiles", face))
    edit(studio, ("tiles", other, "score"), "2")
    assert edit(studio, ("tiles", face), None)["is_playable"]
    studio.ask("/pack/save")
    assert file.read_text() == f"extends: base\n{saved}"


@pytest.mark.parametrize(
    ("typo", "undrawn"),
    [
        (("deck: summer", "deck: sumer"), ["kiln"]),
        (("yield: 2", "yield: two"), []),
        (("params", "parms"), []),
        (("tests:", "setup: [deel the homes]\nrules: {use.mx: 3}\ntests:"), []),
    ],
)
def test_a_saved_typo_leaves_the_other_pictures(open_studio, file, typo, undrawn):
    file.write_text(PACK.replace(*typo))
    pack = open_studio(file).see("/pack")
    assert not pack["is_playable"] and len(pack["tiles"]) == 69
    assert [each["id"] for each in pack["tiles"] if "look" not in each] == undrawn


def test_a_report_that_does_not_name_its_rules_is_not_taken_for_a_fresh_one(open_studio, file):
    file.with_suffix(".saves").mkdir()
    (file.with_suffix(".saves") / "balance.html").write_text("<p>fair</p>")
    report = open_studio(file).see("/study")["report"]
    assert report["time"] and report["fingerprint"] is None


def test_the_forms_have_the_names_that_the_page_asks_for(open_studio):
    assert {"Pack", "Tile", "Upgraded", "Piece", "Family", "Deck", "Roles"} <= set(
        open_studio().see("/pack/forms")["forms"]
    )
