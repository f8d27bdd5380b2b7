import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from kfdsl.packs.lints import check_pack
from kfdsl.render.drawing.direction import levels, word_spans
from kfdsl.render.drawing.lettering import lettered_in
from kfdsl.render.drawing.svg import document
from kfdsl.render.tile.signs import joined, words
from tests.cli.calls import call
from tests.render.tiny_font import ALEF, BEH, BET, HEIGHTS, KA, KILN, SIGN_I, WELL, WIDTH, tiny_font

FONT = tiny_font()
NAMES = {height: name for name, height in HEIGHTS.items()}
ZWNJ = "\N{ZERO WIDTH NON-JOINER}"


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine/fonts").mkdir(parents=True)
    Path("mine/fonts/tiny.ttf").write_bytes(FONT)
    text = f"extends: base\nfont: fonts/tiny.ttf\nchange: {{well: {{name: {ALEF}{BET} {BEH * 2}}}}}\n"
    Path("mine/game.yaml").write_text(text, encoding="utf-8")
    Path("child.yaml").write_text("extends: mine\n")


def row(text):
    with lettered_in(FONT):
        return joined(words(text), 4)


def bars(svg):
    return [NAMES[int(height)] for height in re.findall(r'd="M0 0V(\d+)H477', svg)]


def warnings(pack):
    return [(each.code, each.severity, each.message) for each in check_pack(pack).diagnostics]


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        (ALEF + BET, "bet alef"),
        (f"{ALEF} {BET}{BET}", "bet bet alef"),
        (BEH * 3, "beh.fina beh.medi beh.init"),
        (f"{BEH}{ZWNJ}{BEH}", "beh beh"),
        (KA + SIGN_I, "i ka"),
        (f"{KILN}{WELL}{ALEF}{BET}", "kiln well bet alef"),
        (f"{ALEF} {KILN}{WELL} {BET}", "bet kiln well alef"),
    ],
)
def test_letters_are_joined_and_ordered(text, from_the_left):
    assert bars(document(row(text).drawing, 99, 99, "")) == from_the_left.split()


def test_a_bracket_is_mirrored_from_right_to_left():
    def paths(text):
        return re.findall(' d="(.*?)"', document(row(text).drawing, 99, 99, ""))

    assert paths(f"({ALEF}") == [*paths(ALEF), *paths(")")]


@pytest.mark.parametrize(
    ("text", "right_to_left", "expected"),
    [
        (f"{ALEF}{BET} Mill (big)", True, "1112222222222"),
        (f"a {ALEF} ({BET}) 12 b", False, "001111112200"),
        (f"{ALEF}{ZWNJ}{BET} levels: [9]", True, "111122222222222"),
        ("", True, ""),
    ],
)
def test_a_pair_of_brackets_runs_the_way_of_what_it_holds(text, right_to_left, expected):
    assert "".join(map(str, levels(text, right_to_left))) == expected


def test_chinese_may_break_between_letters_but_has_no_spaces_there():
    text = "陶窯\N{IDEOGRAPHIC FULL STOP}「井」 old"
    assert [text[start:end] for start, end in word_spans(text)] == ["陶", "窯。", "「井」", "old"]
    assert row(KILN + WELL + KILN).width == pytest.approx(3 * WIDTH * 17 / 1000)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text(f"{ALEF}{BEH}{KA}{SIGN_I}{KILN}{ZWNJ} a1(,\u0301\u0661\u2067\U0001f600", max_size=12))
def test_any_mixture_keeps_every_word(text):
    svg = document(row(f"{text} a").drawing, 99, 99, "")
    assert sorted("".join(re.findall('aria-label="(.*?)"', svg))) == sorted(
        "".join(sign.drawing.text for sign in words(f"{text} a"))
    )
    assert bars(svg).count("kiln") + "".join(re.findall("<text.*?</text>", svg)).count(KILN) == text.count(
        KILN
    )


def test_an_inherited_font_is_in_every_kind_of_picture(pack):
    svg = call("show", "well", "--pack", "child.yaml", "--svg").stdout
    assert (bars(svg)[:4], "<text" in svg) == (["beh.fina", "beh.init", "bet", "alef"], False)
    assert call("print", "well", "--pack", "child.yaml").stderr == ""
    front, _, text, *_ = PdfReader("tiles.pdf").pages
    for page in (front, text):
        heights = re.findall(rb"0 0 m 0 (\d+) l 477", page.get_contents().get_data())
        assert [NAMES[int(height)] for height in heights] == ["beh.fina", "beh.init", "bet", "alef"]
    call("export", "png", "well", "--pack", "child.yaml", "--dpi", "60", "-o", "with")
    Path("child.yaml").write_text("extends: mine\nfont: null\n")
    without = call("export", "png", "well", "--pack", "child.yaml", "--dpi", "60", "-o", "without")
    assert "unprintable-letters" in without.stderr
    assert Image.open("with/well.png").tobytes() != Image.open("without/well.png").tobytes()


def test_a_flattened_pack_keeps_its_font(pack):
    call("show", "--pack", "child.yaml", "--json", "-o", "flat.json")
    assert json.loads(Path("flat.json").read_text())["font"] == "mine/fonts/tiny.ttf"
    assert warnings("flat.json") == []


def test_only_letters_that_both_fonts_lack_are_warned_of(pack):
    Path("child.yaml").write_text(
        f"extends: mine\nchange: {{inn: {{name: Old 陶{KILN}}}}}\n", encoding="utf-8"
    )
    [(code, _, message)] = warnings("child.yaml")
    assert (code, message.split(",")[0]) == ("unprintable-letters", 'the font "fonts/tiny.ttf" has no "陶"')


@pytest.mark.parametrize(
    "content", [None, b"", b"wOF2" + FONT[4:], FONT[:40], FONT[: len(FONT) // 2]], ids=range(5)
)
def test_a_missing_or_damaged_font_is_a_warning_that_stops_printing(pack, content):
    font = Path("mine/fonts/tiny.ttf")
    font.unlink() if content is None else font.write_bytes(content)
    assert [warning[:2] for warning in warnings("mine")] == [("unreadable-font", "warning")]
    refused = call("print", "well", "--pack", "mine")
    assert (refused.exit_code, "game.yaml:2" in refused.stderr) == (1, True)


def test_a_font_must_lie_in_the_packs_folder(pack):
    Path("mine/fonts/tiny.ttf").rename("tiny.ttf")
    Path("mine/fonts/tiny.ttf").symlink_to(Path("tiny.ttf").resolve())
    assert "leads out of the pack's folder" in warnings("mine")[0][2]
    Path("mine/game.yaml").write_text("extends: base\nfont: ../tiny.ttf\n")
    assert warnings("mine") == [("art-outside", "error", "the font must lie inside the pack's folder")]


def test_a_note_longer_than_a_page_is_printed_whole(pack):
    note = " ".join(f"w{number}" for number in range(1800))
    assert call("print", "well", "--set", f"well.note={note}").exit_code == 0
    printed = " ".join(page.extract_text() for page in PdfReader("tiles.pdf").pages)
    assert re.findall(r"w\d+", printed) == note.split()
