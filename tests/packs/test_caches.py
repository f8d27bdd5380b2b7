"""What is kept from one load to the next never shows: not after an edit, nor in another pack."""

from kfdsl.language.canonical import canonical
from kfdsl.packs.load import load, open_pack
from kfdsl.yamlio.nodes import plain

KILN = "extends: base\nparams: {{fee: {fee}}}\ntiles:\n  kiln: {{deck: spring, score: {score}}}\n"


def kiln(fee=1, score="fee"):
    return KILN.format(fee=fee, score=score)


def score_of_kiln(pack):
    (line,) = next(tile for tile in load(pack).tiles if tile.id == "kiln").sides[0].score
    return line


def test_an_edited_file_is_read_afresh(write):
    assert [canonical(score_of_kiln(write(kiln(score=score)))) for score in "121"] == ["1", "2", "1"]


def test_a_sentence_follows_the_value_of_its_param(write):
    first, second, third = (score_of_kiln(write(kiln(fee))) for fee in (1, 2, 1))
    assert first == third != second


def test_a_sentence_that_names_a_tile_needs_that_tile_each_time(write):
    pack = kiln(score="count(tiles where oven)")
    assert open_pack(write(pack + "  oven: {deck: spring}\n")).diagnostics == ()
    assert [each.code for each in open_pack(write(pack)).diagnostics] == ["unknown-tag"]


def test_a_mistake_is_reported_each_time_and_in_its_own_file(write):
    for name in ("a.yaml", "a.yaml", "b.yaml"):
        found = open_pack(write(kiln(score="2 per wod") + "note: a\nnote: b\n", name)).diagnostics
        assert [(each.code, each.span.file) for each in found] == [
            ("unknown-piece", name),
            ("duplicate-key", name),
        ]


def test_changing_what_was_loaded_leaves_the_next_load_alone(write):
    name = write(kiln() + "tests:\n  fires: {expect: [a]}\n")
    open_pack(name).tests.at("fires", "expect").clear()
    assert plain(open_pack(name).tests) == {"fires": {"expect": ["a"]}}
