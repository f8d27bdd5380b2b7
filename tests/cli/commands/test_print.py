import json
from pathlib import Path

import pytest
from PIL import Image, ImageStat
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from tests.cli.calls import call

MM = 72 / 25.4
VARIANT = """
extends: base
name: Żuławy
rules: {bid.losers: returned}
tiles:
  mill: {name: Młyn <b>&żółć, deck: spring, copies: 2, roads: [1], use: produce 2 gold, note: Gęślą jaźń.}
change:
  keythedral: {score: 10}
remove: [well]
"""


@pytest.fixture(autouse=True)
def variant(folder):
    Path("variant.yaml").write_text(VARIANT, encoding="utf-8")


def run(*arguments):
    return call("print", *arguments)


def pages(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return PdfReader("tiles.pdf").pages


def text_of(page):
    return " ".join(page.extract_text().split())


def tiles_on(page):
    """For each tile on the page: its centre and its size in mm, and its text."""
    tiles, depth = [], 0
    for operands, operator in page.get_contents().operations:
        depth += {b"q": 1, b"Q": -1}.get(operator, 0)
        if operator == b"cm" and depth == 2:
            scale, _, _, _, x, y = map(float, operands)
            tiles.append({"x": x / MM, "y": y / MM, "size": scale * 173.205 / MM, "text": ""})
        elif operator == b"Tj" and tiles:
            tiles[-1]["text"] += operands[0]
    return [tile for tile in tiles if tile["text"] and "sheet" not in tile["text"]]


@pytest.mark.parametrize(("paper", "width", "size"), [("A4", 210, 55), ("letter", 215.9, 47.5)])
def test_each_back_lies_behind_its_front(paper, width, size):
    first, second, *_ = pages("summer", "keythedral", "--paper", paper, "--size", str(size))
    assert float(first.mediabox.width) / MM == pytest.approx(width)
    fronts, backs = tiles_on(first), tiles_on(second)
    assert len(fronts) == len(backs) == 13
    for front, back in zip(fronts, backs, strict=True):
        assert (width - back["x"], back["y"]) == pytest.approx((front["x"], front["y"]), abs=0.01)
        assert (front["size"], back["size"]) == pytest.approx((size, size), abs=0.01)
    assert (fronts[0]["text"], backs[0]["text"]) == ("Brewer2?+3?3", "Brewer3?3")
    assert ("Boat1a" in fronts[8]["text"], "Boat1b" in backs[8]["text"]) == (True, True)
    assert (fronts[12]["text"], backs[12]["text"]) == ("Keythedral12", "Winter")


def test_fronts_and_backs_alternate_and_the_text_follows():
    texts = [text_of(page) for page in pages("home", "--size", "80")]
    assert ["sheet 1." in texts[0], "back of sheet 1" in texts[1], "back of sheet 2" in texts[3]] == [
        True
    ] * 3
    assert "Upgrade cost: 1 stone and 1 wood." in texts[4]
    assert "Reading the pictures" in " ".join(texts[4:])


def test_a_variant_prints_only_what_it_adds_or_changes():
    front, _, text, *_ = pages("--pack", "variant.yaml", "--changed")
    assert len(tiles_on(front)) == 3
    assert "Keythedral. Score: 10 points." in text_of(text)
    assert "Left out Well." in text_of(text)
    assert "Losing bids go back behind the screen" in text_of(text)


@pytest.mark.parametrize("options", [[], ["--changed"]])
def test_the_rules_sheet_has_a_page_of_its_own_with_the_text_that_show_gives(options):
    shown = call("show", "--rules", "--pack", "variant.yaml").stdout
    texts = [text_of(page) for page in pages("--pack", "variant.yaml", "--fronts-only", *options)]
    assert " ".join(shown.split()) in texts
    sections = json.loads(call("show", "--rules", "--json", "--pack", "variant.yaml").stdout)["sections"]
    assert {"heading": "Left out", "passages": [{"subject": "", "text": "Well."}]} in sections


@pytest.mark.parametrize(("options", "says"), [([], "extends nothing"), (["well"], "without names")])
def test_only_a_whole_variant_has_a_rules_sheet(options, says):
    result = call("show", "--rules", *options)
    assert (result.exit_code, says in result.stderr) == (2, True)


def test_the_key_has_only_the_signs_that_are_printed():
    key = text_of(pages("--pack", "variant.yaml", "--changed")[-1]).partition("Reading the pictures")[2]
    assert key.strip() == "gold the spring deck the winter deck 3 points at the end of the game"


@pytest.mark.parametrize("side", [0, 1])
def test_little_ink_takes_about_a_third_of_the_ink_and_keeps_every_word(side):
    def printed(*options):
        words = text_of(pages("summer", *options)[side])
        picture = PdfDocument(Path("tiles.pdf").read_bytes())[side].render(scale=300 / 72).to_pil()
        return words, sum(255 - channel for channel in ImageStat.Stat(picture).mean)

    (words, ink), (same_words, less_ink) = printed(), printed("--little-ink")
    assert same_words == words and less_ink < 0.36 * ink


def test_a_setting_counts_as_a_change():
    assert [tile["text"] for tile in tiles_on(pages("--changed", "--set", "keythedral.score=9")[0])] == [
        "Keythedral9"
    ]


def test_a_variant_of_rules_alone_gets_its_text():
    Path("rules.yaml").write_text("extends: base\nrules: {use.max: 9}\n")
    assert "a tile has room for 9 workers." in text_of(pages("--pack", "rules.yaml", "--changed")[0])


def test_polish_letters_and_markup_print_as_written_in_an_embedded_font():
    front, _, text, *_ = pages("mill", "--pack", "variant.yaml")
    assert "Młyn" in text_of(front)
    assert all(words in text_of(text) for words in ("Żuławy", "Młyn <b>&żółć", "Gęślą jaźń."))
    fonts = [font.get_object() for font in text["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_art_is_printed():
    Image.new("RGB", (8, 8), "red").save("well.png")
    Path("art.yaml").write_text("extends: base\nchange: {well: {art: well.png}}\n")
    assert [image.image.width for image in pages("well", "--pack", "art.yaml")[0].images] == [762]


def test_bad_art_stops_only_the_printing_of_its_own_tile():
    Path("art.yaml").write_text("extends: base\nchange: {well: {art: well.png}}\n")
    assert run("inn", "--pack", "art.yaml").exit_code == 0
    refused = run("well", "--pack", "art.yaml")
    assert (refused.exit_code, "error[unreadable-art]" in refused.stderr) == (1, True)


def test_added_pieces_get_counters_whose_backs_keep_a_blind_draw_blind():
    Path("box.yaml").write_text(
        "extends: base\npieces: {purple: {family: worker, count: 3}, red: {count: 42}}\n"
    )
    assert "5 pieces on 1 sheet" in run("--pack", "box.yaml", "--changed").stdout
    front, back, text, *_ = PdfReader("tiles.pdf").pages
    assert [counter["text"] for counter in tiles_on(front)][:5] == ["R", "R", "P", "P", "P"]
    assert text_of(back) == "The back of the pieces."
    assert "Purple workers. 3 in the game" in text_of(text)


def test_a_piece_is_printed_by_name():
    assert "1 tile and 24 pieces on 2 sheets" in run("Wood", "well").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["--size", "5"], 2, "25 to 160"),
        (["--size", "nan"], 2, "25 to 160"),
        (["-o", "variant.yaml"], 2, "ends in .pdf"),
        (["--fold-over", "--size", "150"], 2, "half a sheet"),
        (["--fold-over", "--fronts-only"], 2, "give one of the two"),
        (["--back-offset", "1", "40"], 2, "-10 to 10"),
        (["wel"], 2, 'did you mean "well"?'),
        (["--changed"], 2, "extends nothing"),
        (["--pack", "harbur"], 2, "harbour"),
        (["well", "-o", "nowhere/tiles.pdf"], 2, 'no folder "nowhere"'),
    ],
)
def test_a_bad_call_says_why_and_writes_nothing(arguments, status, says):
    result = run(*arguments)
    assert (result.exit_code, says in result.stderr) == (status, True), result.output
    assert [(path.name, path.read_text(encoding="utf-8")) for path in Path().iterdir()] == [
        ("variant.yaml", VARIANT)
    ]


def test_letters_that_cannot_be_printed_are_warned_of_with_their_own_tile():
    Path("kiln.yaml").write_text("extends: base\nchange:\n  well: {name: 陶窯}\n", encoding="utf-8")
    done = run("well", "--pack", "kiln.yaml")
    assert done.exit_code == 0
    assert 'warning[unprintable-letters]: the typeface has no "陶窯"' in done.stderr
    assert "kiln.yaml:3" in done.stderr
    assert run("inn", "--pack", "kiln.yaml").stderr == ""


def test_a_note_in_letters_that_have_no_italics_is_printed():
    *_, text = pages("well", "--set", "well.note=Колодец πηγή")
    assert "Колодец πηγή" in text_of(text)


@pytest.mark.parametrize(
    ("pack", "saved_in", "path"),
    [("child.yaml", ".", "pots/art/well.png"), ("pots/pots.yaml", "pots", "art/well.png"),
     ("pots", ".", "pots/art/well.png"), ("far/child.yaml", ".", "pots/art/well.png")],
)  # fmt: skip
def test_a_flattened_pack_prints_the_art_of_its_parents(pack, saved_in, path):
    Path("pots/art").mkdir(parents=True)
    Path("far").mkdir()
    Image.new("RGB", (8, 8), "red").save("pots/art/well.png")
    Path("pots/pots.yaml").write_text("extends: base\nchange: {well: {art: art/well.png}}\n")
    Path("child.yaml").write_text("extends: pots/pots.yaml\n")
    Path("far/child.yaml").write_text("extends: ../pots/pots.yaml\n")
    shown = call("show", "--pack", pack, "--json")
    assert json.loads(shown.stdout)["tiles"]["well"]["art"] == path
    assert (f"Save this in {Path(saved_in).resolve()}," in shown.stderr) == (saved_in != ".")
    Path(saved_in, "flat.yaml").write_text(shown.stdout)
    assert len(pages("well", "--pack", f"{saved_in}/flat.yaml")[0].images) == 1
    assert call("show", "--pack", pack, "--json", "-o", "flat.json").stderr == "Wrote flat.json.\n"
    assert json.loads(Path("flat.json").read_text())["tiles"]["well"]["art"] == "pots/art/well.png"


def test_backs_can_be_moved_to_suit_a_printer():
    [front], [back] = map(tiles_on, pages("well", "--back-offset", "1.5", "-2")[:2])
    assert (back["x"], back["y"]) == pytest.approx((210 - front["x"] + 1.5, front["y"] + 2), abs=0.01)


def test_folding_the_sheet_brings_each_back_behind_its_front():
    sheet, text, *_ = pages("well", "inn", "--fold-over")
    tiles = tiles_on(sheet)
    assert [tile["text"][:3] for tile in tiles] == ["Inn", "Wel"] * 2
    for front, back in zip(tiles[:2], tiles[2:], strict=True):
        assert front["y"] - 55 / 2 > 297 / 2
        assert (back["x"], back["y"]) == pytest.approx((front["x"], 297 - front["y"]), abs=0.01)
    turns = [each for each, operator in sheet.get_contents().operations if operator == b"cm"]
    assert sum(list(turn[:4]) == [-1, 0, 0, -1] for turn in turns) >= 2
    assert "Upgrade cost" in text_of(text)


def test_with_fronts_only_a_second_face_is_a_front_too():
    sheet, text, *_ = pages("boat_1b", "well", "--fronts-only")
    assert ["Boat1b" in tile["text"] for tile in tiles_on(sheet)] == [True, False]
    assert "Upgrade cost" in text_of(text)


def test_bleed_parts_the_tiles_and_keeps_their_size():
    first, second, *_ = tiles_on(pages("inn", "well", "--bleed", "3", "--size", "40")[0])
    assert (first["size"], second["x"] - first["x"]) == pytest.approx((40, 46 * 2 / 3**0.5), abs=0.01)


def test_a_tile_whose_rank_changes_is_printed_anew():
    Path("less.yaml").write_text("extends: base\nremove: [turn_order_3]\n")
    [tile] = tiles_on(pages("--pack", "less.yaml", "--changed")[0])
    assert "43" in tile["text"]  # the end of its name, and its rank


def test_a_whole_pack_comes_with_the_pieces_that_the_base_game_lacks():
    assert "30 pieces" in run("--pack", "harbour", "--fronts-only").stdout


def test_the_text_gives_the_value_of_a_named_number_in_its_score_line():
    text = " ".join(" ".join(map(text_of, pages("pigsty", "--pack", "farmers"))).split())
    assert "scores 2 points for each field with pigs." in text
