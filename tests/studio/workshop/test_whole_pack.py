"""Editing all of a pack through the workshop's routes, and the YAML that comes of it."""

from io import BytesIO

import pytest
from PIL import Image

import kfdsl

PACK = """\
# Clay works.
extends: base

tiles:
  kiln:   # our first tile
    deck: summer
    copies: 2
    roads: [1, 3, 5]
    use: produce 2 wood   # generous?

  big_kiln: {deck: autumn, roads: [1], score: 3, other_face: ash}
  ash: {deck: autumn, roads: [2], score: 2}

tests:
  the kiln gives wood:
    given: {offer: [Kiln, kiln_2, big kiln], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann use kiln_2 1 red, home_1 holds 2 wood]  # a kiln
"""
USE = ("tiles", "kiln", "use")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "clay.yaml"
    path.write_text(PACK)
    return path


@pytest.fixture
def studio(open_studio, file):
    return open_studio(file)


def edit(studio, address, value, *seen, **more):
    return studio.ask(
        "/pack/edits", address=address, value=value, **dict(zip(["seen"], seen, strict=False)), **more
    )


def saved(studio):
    studio.ask("/pack/save")
    return studio.workspace.pack.read_text()


def retype(studio, old, new, name="clay.yaml"):
    shown = studio.see("/pack/text", file=name)
    return studio.ask("/pack/text", file=name, text=shown["text"].replace(old, new), seen=shown["text"])


def test_every_part_is_written_in_its_usual_place_and_form(studio):
    test = {"given": {"players": [{"name": "Ann"}, {"name": "Bob"}]}, "steps": ["Ann pass"]}
    edit(studio, ("tests", "Ann may pass"), test)
    edit(studio, ("tiles", "kiln", "tags"), ["hot"])
    studio.ask("/pack/tiles", name="Pit", deck="summer")
    studio.ask("/pack/entries", section="pieces", noun="piece", name="Red clay", value={"count": 9})
    edit(studio, ("pieces", "red_clay", "family"), "resource")
    edit(studio, ("pieces", "wood", "count"), "30", "24")
    studio.ask("/pack/remove", address=("abilities", "wild_marker"))
    steps = ["take turns", "settle the bids", "take the cargo", "build"]
    edit(studio, ("routines", "play_the_season"), [*steps[:3], "gain 1 point", "build"], steps)
    edit(studio, ("name",), "Clay: the works")
    top = """
name: "Clay: the works"

pieces:
  red_clay: {family: resource, count: 9}
  wood: {count: 30}

abilities:
  wild_marker: null

routines:
  play_the_season:
    before build: gain 1 point
"""
    expected = PACK.replace("base\n", f"base{top}").replace("summer\n", "summer\n    tags: [hot]\n")
    expected = expected.replace(
        "  big_kiln:", "  pit:\n    deck: summer\n    roads: [1, 3, 5]\n\n  big_kiln:"
    )
    assert saved(studio) == expected + (
        "\n  Ann may pass:\n    given:\n      players:\n        - {name: Ann}\n        - {name: Bob}\n"
        "    steps:\n      - Ann pass\n"
    )
    assert [each["passed"] for each in studio.ask("/pack/test")["tests"]] == [True, True]


def test_additions_to_steps_stay_additions_when_the_inherited_steps_move(open_studio, file):
    text = "extends: base\nsetup:\n  after deal the homes: gain 1 point  # a gift\n"
    file.write_text(text)
    studio = open_studio(file)
    steps = studio.see("/pack")["values"]["setup"]
    more = [steps[0], "gain 2 points", *steps[2:], "produce 1 gold"]
    edit(studio, ("setup",), more, steps)
    assert saved(studio) == text.replace("1 point", "2 points") + "  add: produce 1 gold\n"
    moved = [more[0], *reversed(more[1:])]
    edit(studio, ("setup",), moved, more)
    assert "gain 2 points  # a gift" in saved(studio) and "remove:" in file.read_text()
    assert studio.see("/pack")["values"]["setup"] == moved


def test_a_deck_of_its_own_stays_when_its_last_field_is_emptied(open_studio, file):
    file.write_text("extends: base\ndecks:\n  spare: {colour: red}\n  winter: {colour: red}\n")
    studio = open_studio(file)
    edit(studio, ("decks", "spare", "colour"), None, "red")
    edit(studio, ("decks", "winter", "colour"), "lightsteelblue", "red")
    assert saved(studio) == "extends: base\ndecks:\n  spare: {}\n"


def test_a_new_id_reaches_all_that_names_the_tile_and_nothing_else(studio):
    edit(studio, USE, "produce (1 + 1) wood", "produce 2 wood")
    assert studio.ask("/pack/rename", tile="kiln", name="Brick oven")["result"] == "brick_oven"
    studio.ask("/pack/rename", tile="ash", name="cinder")
    expected = PACK
    for old, new in [("  kiln:", "  brick_oven:"), ("Kiln", "brick_oven"), ("kiln_2", "brick_oven_2")]:
        expected = expected.replace(old, new)
    assert saved(studio) == expected.replace("ash", "cinder").replace("produce 2", "produce (1 + 1)")
    assert studio.ask("/pack/test")["tests"][0]["passed"]
    assert "already" in studio.refusal("/pack/rename", tile="cinder", name="Inn")
    assert "that you extend" in studio.refusal("/pack/rename", tile="inn", name="pub")


def test_an_id_that_is_also_another_word_of_a_test_is_not_changed_blindly(open_studio, file):
    file.write_text(PACK.replace("ash", "holds"))
    assert "without a mistake" in open_studio(file).refusal("/pack/rename", tile="holds", name="ash")


def test_undo_and_redo_pass_through_every_kind_of_edit_and_every_save(studio, file):
    changes = [
        lambda: [edit(studio, USE, f"produce {n} iron", "produce 2 wood", step="typing") for n in (1, 3)],
        lambda: studio.ask("/pack/rename", tile="kiln", name="oven"),
        lambda: studio.ask("/pack/remove", address=("tiles", "inn")),
        lambda: retype(studio, "Clay works", "Bricks"),
        lambda: studio.ask("/pack/parents", parents=["base", "quick"]),
    ]

    def text():
        return studio.see("/pack/text", file="clay.yaml")["text"]

    texts = [text()]
    for number, change in enumerate(changes):
        change()
        texts.append(text())
        if number % 2:
            assert saved(studio) == texts[-1]
    assert len(set(texts)) == 6
    for earlier in reversed(texts[:-1]):
        can_undo = studio.ask("/pack/undo")["can_undo"]
        assert text() == earlier
    assert not can_undo and file.read_text() == texts[4] and saved(studio) == PACK
    for later in texts[1:]:
        studio.ask("/pack/redo")
        assert text() == later


def test_undo_never_takes_back_what_was_written_elsewhere(studio, file):
    edit(studio, USE, "produce 1 iron", "produce 2 wood")
    elsewhere = saved(studio) + "# Ask Bob.\n"
    edit(studio, ("params", "starting_workers"), "9", "8")
    file.write_text(elsewhere)
    studio.ask("/pack/undo")
    assert saved(studio) == elsewhere
    assert not studio.ask("/pack/undo")["can_undo"]
    assert saved(studio) == PACK + "# Ask Bob.\n"


def test_typed_yaml_outlasts_a_restart_and_merges_with_the_file(open_studio, file):
    file.write_bytes(PACK.replace("\n", "\r\n").encode())
    (problem,) = retype(open_studio(file), "2 wood  ", "2 wod  ")["diagnostics"][:1]
    assert (problem["span"]["line"], problem["span"]["column"]) == (9, 20)
    file.write_bytes(file.read_bytes().replace(b"score: 2", b"score: 1"))
    open_studio(file).ask("/pack/save")
    both = PACK.replace("2 wood  ", "2 wod  ").replace("score: 2", "score: 1")
    assert file.read_bytes() == both.replace("\n", "\r\n").encode()


@pytest.mark.parametrize(
    ("is_seen_first", "keep", "kept"), [(True, True, "copies: 3"), (False, False, "copies: 4")]
)
def test_a_line_changed_in_both_places_waits_for_the_designer(studio, file, is_seen_first, keep, kept):
    shown = studio.see("/pack/text", file="clay.yaml")
    acts = [
        lambda: file.write_text(PACK.replace("copies: 2", "copies: 4")),
        lambda: studio.ask(
            "/pack/text",
            file="clay.yaml",
            text=PACK.replace("copies: 2", "copies: 3"),
            seen=shown["text"],
        ),
    ]
    for act in acts if is_seen_first else reversed(acts):
        act()
    assert "changed elsewhere" in studio.refusal("/pack/save")
    studio.ask("/pack/settle", file="clay.yaml", keep_mine=keep)
    assert saved(studio) == PACK.replace("copies: 2", kept)


def test_yaml_that_cannot_be_read_is_mended_in_the_studio(open_studio, file):
    file.write_text(PACK.replace("[1, 3, 5]", "[1, 3, 5"))
    studio = open_studio(file)
    assert retype(studio, "[1, 3, 5", "[1, 3, 5]")["is_playable"]
    assert saved(studio) == PACK


@pytest.mark.parametrize(
    ("faces", "saves"),
    [(["boat_1a", "boat_1b"], True), (["big_kiln", "ash"], True), (["big_kiln", "ash"], False)],
)
def test_a_removed_tile_is_listed_and_restored_with_its_other_face(open_studio, file, faces, saves):
    studio = open_studio(file)
    before = {each["id"]: each["fields"] for each in studio.see("/pack")["tiles"]}
    studio.ask("/pack/remove", address=("tiles", faces[0]))
    if saves:
        saved(studio)
        studio = open_studio(file)
    assert [each["id"] for each in studio.see("/pack")["removed"] if each["section"] == "tiles"] == faces
    after = studio.ask("/pack/restore", address=("tiles", faces[-1]))
    assert after["removed"] == [] and {each["id"]: each["fields"] for each in after["tiles"]} == before
    assert "remove" not in saved(studio)


def test_a_new_tile_goes_to_the_file_of_its_deck_and_save_names_the_files(open_studio, tmp_path):
    folder = tmp_path / "clay"
    folder.mkdir()
    for name, deck in (("autumn", "autumn"), ("warm", "summer")):
        (folder / f"{name}.yaml").write_text(f"tiles:\n  {name}_hut: {{deck: {deck}}}\n")
    (folder / "game.yaml").write_text("extends: base\n")
    studio = open_studio(folder)
    for deck, written in (("summer", "warm.yaml"), ("autumn", "autumn.yaml")):
        studio.ask("/pack/tiles", name=f"{deck} pit", deck=deck)
        assert studio.ask("/pack/save")["result"] == [written]
    edit(studio, ("rules", "use.max"), "5")
    assert studio.ask("/pack/save")["result"] == ["game.yaml"]


def test_uploaded_art_overwrites_nothing_and_must_be_a_picture(studio, file):
    def upload(data):
        kind = {"Content-Type": "application/octet-stream"}
        return studio.post("/api/pack/art?tile=kiln", content=data, headers=kind)

    pictures = []
    for colour in ("red", "blue"):
        Image.new("RGB", (8, 8), colour).save(picture := BytesIO(), "JPEG")
        pictures.append(picture.getvalue())
    for data in (b"", b"<svg/>", pictures[0][:-40]):
        assert "cannot be read as a picture" in upload(data).json()["message"]
    for data in (*pictures, pictures[0]):
        assert upload(data).json()["diagnostics"] == []
    art = {path.name: path.read_bytes() for path in file.with_name("art").iterdir()}
    assert art == {"kiln.jpg": pictures[0], "kiln_2.jpg": pictures[1]}
    assert "    art: art/kiln.jpg\n" in saved(studio)


def test_a_preview_is_what_the_whole_pack_gives(open_studio):
    studio = open_studio("harbour")
    for tile in studio.see("/pack")["tiles"][::7]:
        card = studio.ask("/pack/preview", tile=tile["id"], changes=[])["card"]
        assert card["sides"] == tile["sides"]
        assert card["pictures"][0] == studio.get(f"/api/pack/tile.svg?tile={tile['id']}").text


def test_a_preview_keeps_the_tile_that_a_sentence_names(studio):
    edit(studio, ("tiles", "kiln", "score"), "count(tiles where barn)")
    answer = studio.ask("/pack/preview", tile="kiln", changes=[])
    assert (answer["diagnostics"], "card" in answer) == ([], True)


def test_a_preview_has_the_errors_of_what_is_typed_and_changes_nothing(studio):
    typed = [{"address": USE, "value": "produce 2 wod"}]
    (quick,) = studio.ask("/pack/preview", tile="kiln", changes=typed)["diagnostics"]
    assert studio.see("/pack")["edits"] == []
    (whole,) = edit(studio, USE, "produce 2 wod", "produce 2 wood")["diagnostics"]
    assert all(quick[key] == whole[key] for key in ("code", "message", "address", "marked", "fix"))


def test_changes_are_against_the_parents_or_the_files(studio):
    edit(studio, ("params", "starting_workers"), "9", "8")
    studio.ask("/pack/parents", parents=["base", "harbour"])
    against, since = (
        {each["id"] for each in studio.see("/pack/changes", since_save=flag)["differences"]}
        for flag in (False, True)
    )
    assert {"kiln", "starting_workers"} <= against and "fish" not in against
    assert {"fish", "starting_workers"} <= since and "kiln" not in since


def test_without_a_pack_one_is_made_or_opened_and_none_is_overwritten(open_studio, file, tmp_path):
    (tmp_path / "shopping.yaml").write_text("milk: 2\n")
    studio = open_studio()
    studio.workspace.is_chosen = False
    assert [each["name"] for each in studio.see("/pack")["start"]["packs"]] == ["clay.yaml"]
    assert "already a file" in studio.refusal("/pack/make", name="Clay", parents=["base"])
    assert "no pack" in studio.refusal("/pack/open", name="../clay.yaml")
    assert studio.ask("/pack/make", name="../Sea: wind", parents=["harbour", "open"])["start"] is None
    assert kfdsl.load(tmp_path / "sea_wind.yaml").name == "../Sea: wind"
    assert "start it again" in studio.refusal("/pack/open", name="clay.yaml")
    assert file.read_text() == PACK


@pytest.mark.parametrize(
    ("old", "new", "tile"),
    [
        ("2 wood  ", "2 wod  ", "kiln"),
        ("    copies: 2\n", "    copies: 2\n    score:\n      - 1\n      - 2 per wod\n", "kiln"),
        ("score: 2}", "score: 2 per wod}", "ash"),
        ("holds 2 wood", "holds 2 wod", None),
        ("  ash:", "  cinder:", None),
    ],
)
def test_typed_yaml_has_the_errors_of_its_tile_at_once_where_the_whole_check_puts_them(
    studio, old, new, tile
):
    quick = studio.ask("/pack/preview-text", file="clay.yaml", text=PACK.replace(old, new))
    assert (quick and quick["tile"]) == tile
    if tile:
        (error,), (whole,) = quick["diagnostics"], retype(studio, old, new)["diagnostics"]
        assert (error["message"], error["span"]) == (whole["message"], whole["span"])


def test_a_rename_is_one_edit_and_a_field_of_the_renamed_tile_is_discarded_alone(studio):
    studio.ask("/pack/rename", tile="kiln", name="oven")
    edits = edit(studio, ("tiles", "oven", "use"), None)["edits"]
    assert [(each["address"][1:], each.get("renamed_from")) for each in edits[:2]] == [
        (["oven"], "kiln"),
        (["oven", "use"], None),
    ]
    studio.ask("/pack/revert", address=("tiles", "oven", "use"))
    assert "use: produce 2 wood   # generous?" in saved(studio)
