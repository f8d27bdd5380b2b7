import json
from pathlib import Path

import pytest
from PIL import Image, ImageColor

from kfdsl.render.drawing.palette import ROAD, WATER
from tests.cli.calls import call

VARIANT = """
extends: base
name: "My [b]kiln: 2"
pieces:
  purple: {family: worker, count: 3}
  clay: {family: resource, count: 2}
tiles:
  kiln: {deck: spring, copies: 2, roads: [1], water: [4], use: produce 2 clay,
    upgraded: {cost: 1 clay, score: 3}}
change:
  keythedral: {score: 10}
"""


@pytest.fixture(autouse=True)
def variant(folder):
    Path("variant.yaml").write_text(VARIANT)


def export(line, status=0):
    result = call("export", *line.split(), "--pack", "variant.yaml")
    assert result.exit_code == status, result.output
    return result


def written():
    return sorted(path.relative_to("out").as_posix() for path in Path("out").rglob("*.*"))


def test_what_changed_gets_a_front_and_a_back():
    export("png --changed --dpi 40 -o out")
    names = ["keythedral", "kiln", "pieces/clay", "pieces/purple"]
    assert written() == [f"{name}{ending}.png" for name in names for ending in ("", "_back")]


def test_a_picture_has_the_size_of_a_tile_and_nothing_in_its_corners():
    export("png kiln -o out")
    picture = Image.open("out/kiln.png")
    assert (picture.size, round(picture.info["dpi"][0])) == ((750, 650), 300)
    assert (picture.getpixel((5, 5))[3], picture.getpixel((375, 325))[3]) == (0, 255)


@pytest.mark.parametrize("side", ["kiln", "kiln_back"])
def test_roads_and_water_run_on_through_the_bleed(side):
    export("png kiln --dpi 254 --size 50 --bleed 3 -o out")
    picture = Image.open(f"out/{side}.png").convert("RGB")
    assert picture.size == (647, 560)
    assert {picture.getpixel((323, y)) for y in range(1, 40)} == {ImageColor.getrgb(ROAD)}
    assert {picture.getpixel((323, y)) for y in range(525, 559)} == {ImageColor.getrgb(WATER)}


def test_each_face_is_the_back_of_the_other():
    export("png boat_1a boat_1b --dpi 40 -o out")
    front, back, other = (
        Path(f"out/{name}.png").read_bytes() for name in ("boat_1a", "boat_1a_back", "boat_1b")
    )
    assert front != back == other


def test_no_file_has_a_name_that_windows_reserves():
    tiles = "{con: {deck: winter, score: 1}, com1: {deck: winter, score: 1}, cone: {deck: winter, score: 1}}"
    pieces = "{aux: {family: resource, count: 1}}"
    Path("variant.yaml").write_text(f"{{extends: base, name: NUL, pieces: {pieces}, tiles: {tiles}}}")
    export("png --changed --dpi 40 -o out")
    fronts = [name for name in written() if "back" not in name]
    assert fronts == ["com1_.png", "con_.png", "cone.png", "pieces/aux_.png"]
    assert "NUL_.json" in export("tts con -o out").stdout and "NUL_.png" in written()
    assert "Windows" in call("new", "Aux/").stderr and not Path("Aux").exists()


def test_progress_shows_only_on_a_terminal(monkeypatch):
    assert export("png kiln --dpi 40 -o out").stderr == ""
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    assert "2/2" in export("png kiln --dpi 40 -o out").stderr


def test_art_stands_upright():
    art = Image.new("RGB", (200, 174), "red")
    art.paste("blue", (0, 87, 200, 174))
    art.save("art.png")
    export("png inn --set inn.art=art.png --set inn.roads=[] --dpi 100 -o out")
    picture = Image.open("out/inn.png").convert("RGB")
    assert (picture.getpixel((85, 8)), picture.getpixel((85, 208))) == ((255, 0, 0), (0, 0, 255))


def test_a_tiles_own_art_is_never_replaced():
    Path("out").mkdir()
    Image.new("RGB", (8, 8), "red").save("out/kiln.png")
    assert (
        "is part of the pack" in export("png inn kiln --dpi 40 --set kiln.art=out/kiln.png -o out", 2).stderr
    )
    assert (written(), Image.open("out/kiln.png").size) == (["kiln.png"], (8, 8))


def test_an_id_that_is_the_name_of_a_back_is_refused():
    Path("variant.yaml").write_text("extends: base\ntiles: {inn_back: {deck: winter, score: 1}}\n")
    assert "would both be inn_back.png" in export("png -o out", 2).stderr


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("png -o out --dpi 5", "30 to 1,200"),
        ("png -o out --dpi 1200 --size 160", "give a lower dpi"),
        ("png -o out --bleed 3mm", "0 to 10 millimetres"),
        ("png -o variant.yaml", "is a file"),
        ("tts -o no/out", 'no folder "no"'),
        ("tts -o out --url example.org", "such as https://"),
        ("tts -o out kilm", 'did you mean "kiln"?'),
    ],
)
def test_a_bad_call_says_why_and_writes_nothing(line, says):
    assert says in export(line, 2).stderr
    assert [path.name for path in Path().iterdir()] == ["variant.yaml"]


def saved_object():
    return json.loads(Path("out/My_b_kiln_2.json").read_text())


def test_a_saved_object_has_a_bag_for_each_deck_and_pool():
    export("tts --changed -o out")
    bags = {bag["Nickname"]: bag["ContainedObjects"] for bag in saved_object()["ObjectStates"]}
    assert {name: [thing["Nickname"] for thing in held] for name, held in bags.items()} == {
        "Spring": ["Kiln"] * 2,
        "Winter": ["Keythedral"],
        "Workers": ["purple worker"] * 3,
        "Clay": ["clay"] * 2,
    }
    things = [thing for held in bags.values() for thing in held]
    assert len({thing["GUID"] for thing in things}) == len(things)
    assert [thing["CustomImage"]["CustomTile"]["Type"] for thing in things] == [1] * 3 + [2] * 5
    assert [held[0]["HideWhenFaceDown"] for held in bags.values()] == [False, True, True, False]
    assert [held[0]["Transform"]["rotZ"] for held in bags.values()] == [0, 180, 180, 0]
    assert all(thing["Hands"] for thing in things)
    assert "Upgrade cost: 1 clay." in bags["Spring"][0]["Description"]
    urls = {thing["CustomImage"][key] for thing in things for key in ("ImageURL", "ImageSecondaryURL")}
    assert len(urls) == 7
    for url in urls:
        picture = Image.open(url.removeprefix("file://"))
        assert (picture.width, picture.getextrema()[3]) == (picture.height, (255, 255))
    assert (saved_object()["SaveName"], "My_b_kiln_2.png" in written()) == ("My (b)kiln: 2", True)


def test_pictures_may_be_on_the_web_and_a_changed_one_gets_a_new_address():
    def front(score):
        export(f"tts keythedral --set keythedral.score={score} --url https://example.org/tiles/ -o out")
        return saved_object()["ObjectStates"][0]["ContainedObjects"][0]["CustomImage"]["ImageURL"]

    assert front(3) != front(4)
    assert front(3).removeprefix("https://example.org/tiles/") in written()
