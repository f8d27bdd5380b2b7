from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageColor

from kfdsl.packs.load import open_pack
from kfdsl.render import read_art, sheet_svg
from kfdsl.render.drawing.palette import PAPER


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pack/art").mkdir(parents=True)
    text = "extends: base\ntiles:\n  kiln: {deck: spring, copies: 2, art: art/kiln.png}\n"
    (tmp_path / "pack/game.yaml").write_text(text)
    return tmp_path / "pack"


def save(path, colour="red"):
    Image.new("RGB", (30, 50), colour).save(path, "PNG")


def pixel(png, point=(200, 170)):
    return Image.open(BytesIO(png)).getpixel(point)


def codes(pack):
    art, mistakes = read_art(pack)
    assert art.pictures == {}
    return [(mistake.code, mistake.span.line) for mistake in mistakes]


def test_art_is_cut_to_the_tile_and_goes_on_every_copy(folder):
    save(folder / "art/kiln.png")
    pack = open_pack(folder)
    art, mistakes = read_art(pack)
    assert (sorted(art.pictures), mistakes) == (["kiln", "kiln_2"], [])
    assert (pixel(art.pictures["kiln"]), pixel(art.pictures["kiln"], (5, 5))[3]) == ((255, 0, 0, 255), 0)
    assert 'href="data:image/png;base64,' in sheet_svg(pack.ruleset, ["kiln_2"], art=art)


def test_inherited_art_is_found_beside_the_file_that_names_it(folder):
    save(folder / "art/kiln.png")
    (folder.parent / "variant.yaml").write_text("extends: pack\n")
    assert "kiln" in read_art(open_pack(folder.parent / "variant.yaml"))[0].pictures


def test_art_given_by_a_flag_is_found_in_the_pack(folder):
    save(folder / "art/other.png")
    assert "kiln" in read_art(open_pack(folder, ["kiln.art=art/other.png"]))[0].pictures


def test_an_edited_picture_is_read_again(folder):
    save(folder / "art/kiln.png")
    read_art(open_pack(folder))
    Image.new("RGB", (300, 300), "blue").save(folder / "art/kiln.png")
    assert pixel(read_art(open_pack(folder))[0].pictures["kiln"]) == (0, 0, 255, 255)


def test_a_link_to_a_file_outside_is_refused(folder):
    save(folder.parent / "private.png")
    (folder / "art/kiln.png").symlink_to(folder.parent / "private.png")
    assert codes(open_pack(folder)) == [("unreadable-art", 3)]


def test_a_link_to_a_folder_outside_is_refused(folder):
    save(folder.parent / "kiln.png")
    (folder / "art").rmdir()
    (folder / "art").symlink_to(folder.parent)
    assert codes(open_pack(folder)) == [("unreadable-art", 3)]


@pytest.mark.parametrize("content", [None, b"", b"<svg onload='x'/>", b"\x89PNG\r\n\x1a\n\0\0"])
def test_a_missing_or_damaged_picture_is_reported_at_its_line(folder, content):
    if content is not None:
        (folder / "art/kiln.png").write_bytes(content)
    assert codes(open_pack(folder)) == [("unreadable-art", 3)]


def test_a_huge_picture_is_refused(folder):
    Image.new("1", (7000, 7000)).save(folder / "art/kiln.png")
    assert codes(open_pack(folder)) == [("unreadable-art", 3)]


def test_a_pack_with_no_files_reads_none(folder, monkeypatch):
    monkeypatch.chdir(folder)
    save(folder / "kiln.png")
    pack = open_pack({"extends": "base", "change": {"well": {"art": "kiln.png"}}})
    assert [code for code, _ in codes(pack)] == ["unreadable-art"]


@pytest.mark.parametrize(
    ("mode", "colour", "options", "expected"),
    [
        ("I;16", 0x4000, {"format": "PNG"}, (64, 64, 64)),
        ("I;16", 0x4000, {"format": "PNG", "transparency": 0x4000}, ImageColor.getrgb(PAPER)),
        ("I;16", 0x4000, {"format": "PNG", "transparency": 0x4001}, (64, 64, 64)),
        ("1", 0, {"format": "PNG"}, (0, 0, 0)),
        ("LA", (64, 0), {"format": "PNG"}, ImageColor.getrgb(PAPER)),
        ("P", (0, 0, 255), {"format": "GIF"}, (0, 0, 255)),
        ("CMYK", (0, 255, 255, 0), {"format": "JPEG"}, (255, 0, 0)),
        ("RGB", (0, 255, 0), {"format": "WEBP", "lossless": True}, (0, 255, 0)),
    ],
)
def test_every_kind_of_picture_keeps_its_colour(folder, mode, colour, options, expected):
    Image.new(mode, (30, 50), colour).save(folder / "art/kiln.png", **options)
    assert pixel(read_art(open_pack(folder))[0].pictures["kiln"])[:3] == pytest.approx(expected, abs=2)


def test_a_photograph_is_turned_as_its_camera_says(folder):
    photograph, exif = Image.new("RGB", (40, 40), "white"), Image.Exif()
    photograph.paste("black", (0, 0, 20, 40))
    exif[ExifTags.Base.Orientation] = 6  # a quarter turn clockwise, which brings the left half to the top
    photograph.save(folder / "art/kiln.png", "JPEG", exif=exif)
    art = read_art(open_pack(folder))[0].pictures["kiln"]
    assert [pixel(art, (x, y))[0] > 128 for y in (60, 290) for x in (150, 250)] == [False, False, True, True]
