from io import BytesIO

from PIL import Image


def test_a_new_pack_and_its_art_get_no_name_that_windows_reserves(open_studio, tmp_path):
    studio = open_studio("base")
    studio.workspace.is_chosen = False
    studio.ask("/pack/make", name="Aux", parents=["base"])
    assert studio.workspace.pack.name == "aux_.yaml"
    studio.workspace.pack.write_text("extends: base\ntiles: {con: {deck: winter, score: 1}}\n")
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    kind = {"Content-Type": "application/octet-stream"}
    studio.post("/api/pack/art?tile=con", content=picture.getvalue(), headers=kind)
    assert [path.name for path in (tmp_path / "art").iterdir()] == ["con_.png"]
