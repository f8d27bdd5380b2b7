import json
from pathlib import Path
from xml.etree import ElementTree

import click
import pytest

from kfdsl.packs.load import load
from kfdsl.packs.tools.export import resolved
from tests.cli import calls


def run(line, status=0):
    return click.unstyle(calls.run(line, status=status).output)


@pytest.mark.parametrize(
    ("name", "file"),
    [("mine", "mine.yaml"), ("żółw.yml", "żółw.yml"), ("a/b/", "a/b/pack.yaml"), ("base", "base.yaml")],
)
def test_a_new_pack_is_clean_and_passes_its_test(name, file):
    assert file in run(f"new {name}")
    run(f"check --strict {file}")
    assert "1 test passed" in run(f"test {file}")


@pytest.mark.parametrize(
    ("file", "name"), [("a.yaml", "a"), ("a.yml", "a"), ("a.yaml", "a.yaml"), ("a/b.yaml", "a")]
)
def test_nothing_is_overwritten(file, name):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text("precious")
    assert "exists already" in run(f"new {name}", 2)
    assert Path(file).read_text() == "precious"


def test_tiles_are_added_to_any_deck_without_a_warning():
    run("new mine")
    for number, deck in enumerate(["spring", "spring", "autumn", "winter", "boat"]):
        run(f"new tile_{number} --pack mine --deck {deck}")
    assert "no mistakes in 74 tiles" in run("check --strict mine")


def test_adding_a_tile_keeps_every_byte():
    before = "# Mój\r\nextends:   base  # why\r\n"
    Path("mine.yaml").write_bytes(before.encode("utf-16"))
    run('new "Miller\'s Hut" --pack mine')
    after = Path("mine.yaml").read_bytes()
    assert after.startswith(before.encode("utf-16"))
    assert "\r\n  millers_hut:\r\n    name: Miller's Hut\r\n" in after.decode("utf-16")


def test_in_a_folder_a_tile_joins_its_deck():
    run("new mine/")
    Path("mine/late.yaml").write_text("tiles:\n  statue: {deck: winter, score: 1}\n")
    assert "late.yaml" in run("new tower --pack mine --deck winter")
    assert "pack.yaml" in run("new pit --pack mine")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("new well --pack mine", "already a tile"),
        ("new % --pack mine", "cannot be a name"),
        ("new kiln --pack mine --deck sumer", '"summer"'),
        ("new kiln --pack base", "ships with kfdsl"),
        ("new kiln --deck summer", "--pack"),
        ("new ''", "give the pack a name"),
        ("show keythedrall", '"keythedral"'),
        ("show mine", "--pack mine"),
        ("show --json --svg", "not both"),
        ("show --pack nowhere", "no pack called"),
        ("diff", "name one pack"),
        ("diff base", "extends nothing"),
        ("diff base mine mine", "name one pack"),
        ("diff mine --set wel.score=1", '"well"'),
    ],
)
def test_a_wrong_call_says_why_and_changes_nothing(line, says):
    Path("mine.yaml").write_text("extends: base\n")
    assert says in run(line, 2)
    assert Path("mine.yaml").read_text() == "extends: base\n"


@pytest.mark.parametrize("line", ["new kiln --pack mine", "show --pack mine", "diff mine"])
def test_a_pack_with_a_mistake_gets_its_report(line):
    Path("mine.yaml").write_text("extends: base\nchange: {inn: {use: produce 1 wod}}\n")
    assert "error[unknown-piece]" in run(line, 1)


def test_show_names_the_file_that_set_each_field():
    Path("mine.yaml").write_text("extends: base\nchange:\n  well:\n    score: 4\n")
    rows = [
        " ".join(row.split()) for row in run("show Well --pack mine --set well.upgraded.score=9").splitlines()
    ]
    assert rows[0] == "Well (well)"
    assert rows[1].startswith(f"Deck autumn {Path('base/autumn.yaml')}:")
    assert "Score 4 points mine.yaml:4" in rows
    assert "Upgraded score 9 points --set well.upgraded.score=9" in rows


def test_show_lists_every_tile_once():
    shown = run("show --pack long")
    assert all(shown.count(f" ({id})\n") == 1 for id in resolved(load("long"))["tiles"])


def test_show_json_loads_again_as_the_same_game():
    Path("whole.json").write_text(run("show --pack harbour --json"))
    assert run("diff harbour whole.json").endswith("the same game\n")
    assert list(json.loads(run("show well inn --json"))["tiles"]) == ["inn", "well"]


def test_a_name_stays_text():
    Path("mine.yaml").write_text('extends: base\nchange: {well: {name: "<b>\\e[31m", note: "\\e[2J"}}\n')
    colourful = calls.run("show well --pack mine").output
    assert "\x1b[31m" not in colourful
    assert "\x1b[2J" not in colourful
    assert "<b>" in "".join(ElementTree.fromstring(run("show well --pack mine --svg")).itertext())


@pytest.mark.parametrize(
    "packs", ["mine", "base mine", "--pack mine", "base --pack mine", "--set well.score=4"]
)
def test_diff_takes_its_packs_in_any_of_these_ways(packs):
    Path("mine.yaml").write_text("extends: base\nchange: {well: {score: 4}}\n")
    assert run(f"diff {packs}").startswith("Changed tile well\n  score: 4 points (before: 3 points)\n")
    assert json.loads(run(f"diff {packs} --json"))["differences"] == [
        {
            "kind": "tile",
            "id": "well",
            "change": "changed",
            "fields": [{"name": "score", "before": "3 points", "after": "4 points"}],
            "english": "Changed tile well. Score: 4 points (before: 3 points).",
        }
    ]


def test_a_new_card_and_a_new_attachment_are_sound_and_are_called_so():
    Path("mine.yaml").write_text("extends: merchants\n", encoding="utf-8")
    for name, deck in (("errand", "contract"), ("favour", "contract"), ("porch", "extension")):
        assert calls.call("new", name, "--pack", "mine.yaml", "--deck", deck).exit_code == 0
    assert "no mistakes in 80 tiles, 38 cards, 25 attachments and" in calls.call("check", "mine.yaml").stdout
    shown = calls.call("show", "errand", "porch", "--pack", "mine.yaml", "--set", "errand.text=Run!").stdout
    assert all(part in shown for part in ("(errand), a card", "(porch), an attachment", "3 points", "Run!"))
