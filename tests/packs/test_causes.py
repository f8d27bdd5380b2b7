"""Mistakes whose message must name the cause, and odd text that is no mistake."""

from pathlib import Path

import pytest

from kfdsl.packs.lints import check_pack
from kfdsl.packs.load import open_pack

KILN = "extends: base\ntiles:\n  kiln:\n    deck: summer\n"


def mended(text, diagnostics):
    lines = text.split("\n")
    for fix in (diagnostic.fix for diagnostic in diagnostics):
        line = lines[fix.span.line - 1]
        lines[fix.span.line - 1] = (
            line[: fix.span.column - 1] + fix.replacement + line[fix.span.end_column - 1 :]
        )
    return "\n".join(lines)


@pytest.mark.parametrize(
    "value",
    ["", " !include other.yaml", "\n  a:\n  a: 1", " {a: min(1, 2), b}", " {[a]: b}", " #aa0000", " {<<: 1}"],
)
def test_an_ignored_key_may_hold_anything(write, value):
    assert open_pack(write(f"x-mine:{value}\n{KILN}")).diagnostics == ()


def test_a_mistake_under_an_ignored_key_counts_once_an_alias_uses_it(write):
    text = "x-a:\n  unused:\n  used: &a\n    score:\nx-b: &b {<<: *a}\n" + KILN + "    <<: *b\n"
    assert [(each.code, each.span.line) for each in open_pack(write(text)).diagnostics] == [
        ("empty-value", 4)
    ]


def test_a_note_may_hold_tabs_and_bullets(write):
    for note in ("|\n  \ta\n  \tb:c\n  \u2013 d", "\n  \u2013 a\n  \u2013 d"):
        text = f"note: {note}\n{KILN}"
        assert open_pack(write(text)).ruleset.note.endswith("\u2013 d")
    broken = open_pack(write(f"note: |\n  \ta\n  b:c\n{KILN}\tscore: 1"))
    assert [(each.code, each.span.line) for each in broken.diagnostics] == [("tab", 8)]


@pytest.mark.parametrize("bullet", "\u2013\u2014\u2022*")
@pytest.mark.parametrize(
    "lines",
    [
        "    score:\n      - 2 per gold\n      - 1 per wood",
        "    score:\n    - 2 per gold\n    - 1 per wood",
        "    tags:\n      - hot",
        "remove:\n- well\n- inn",
    ],
)
def test_a_wrong_bullet_is_named_and_mended(write, lines, bullet):
    text = KILN + lines.replace("- ", f"{bullet} ")
    found = open_pack(write(text)).diagnostics
    assert all("plain hyphen" in each.message for each in found)
    assert mended(text, found) == KILN + lines


def test_dashes_that_compile_as_a_subtraction_get_a_warning(write):
    pack = open_pack(write(KILN + "    score:\n      \u2013 3\n      \u2013 2"))
    assert pack.ruleset
    assert [(each.severity, each.span.line, each.fix.certain) for each in pack.diagnostics] == [
        ("warning", 6, False),
        ("warning", 7, False),
    ]


@pytest.mark.parametrize(
    ("wrong", "right", "severity"),
    [
        ("change: {well: {score: 1,000}}", "change: {well: {score: 1000}}", "error"),
        ("change: {well: {score: 1,000,000}}", "change: {well: {score: 1000000}}", "error"),
        ("change: {well: {score: [1,000]}}", "change: {well: {score: [1000]}}", "warning"),
        ("pieces:\n  gold:\n    count: 1,000", "pieces:\n  gold:\n    count: 1000", "error"),
        ("params:\n  big: 10 000", "params:\n  big: 10000", "error"),
        ("params: {big: \uff12}", "params: {big: 2}", "error"),
    ],
)
def test_a_number_that_is_not_in_plain_digits_gets_a_way_out(write, wrong, right, severity):
    (found,) = open_pack(write(f"extends: base\n{wrong}")).diagnostics
    assert (found.severity, mended(f"\n{wrong}", [found])) == (severity, f"\n{right}")


def test_a_second_upgrade_is_told_that_a_tile_has_two_sides(write):
    text = KILN + "    upgraded:\n      cost: 1 wood\n      upgraded: {cost: 2 wood}"
    (error,) = open_pack(write(text)).diagnostics
    assert (error.span.line, "only two sides" in error.message) == (7, True)


COUNTERS = "".join(f"  t{n}: {{deck: winter, score: count(tiles where holy)}}\n" for n in range(36))


@pytest.mark.parametrize(
    "loss", ["remove: [kiln]", "change: {kiln: {tags: hot}}", "change: {kiln: {tags: null}}"]
)
def test_a_lost_tag_is_one_error_where_it_was_lost(write, loss):
    write(f"{KILN}    tags: [holy]\n{COUNTERS}", "parent.yaml")
    (error,) = open_pack(write(f"extends: parent.yaml\n{loss}")).diagnostics
    assert (error.code, error.span.file, error.span.line) == ("unknown-tag", "pack.yaml", 2)
    assert "36 places" in error.message


def test_a_tag_that_no_tile_ever_had_is_one_error_with_a_count(write):
    write(KILN + COUNTERS, "parent.yaml")
    for pack in ("parent.yaml", write("extends: parent.yaml")):
        (error,) = open_pack(pack).diagnostics
        assert (Path(error.span.file).name, error.span.line) == ("parent.yaml", 5)
        assert "36 places" in error.message


@pytest.mark.parametrize(
    ("keys", "decks"),
    [
        ("roads: [1], use: produce 1 gold", ["autumn", "winter"]),
        ("score: 7 for 2 wood", ["winter", "contract"]),
        ("ability: in your turn (discard this card then gain 1 point)", ["winter", "contract"]),
        ("cost: 1 wood, fits: upgraded, score: 3", ["winter", "extension"]),
    ],
)
def test_a_deck_that_is_like_no_other_gets_a_list_of_the_decks(write, keys, decks):
    pack = write(f"extends: merchants\ntiles:\n  shed: {{deck: Jubilee, {keys}}}\n")
    first = check_pack(pack).diagnostics[0]
    assert [deck for deck in decks if deck not in first.help] == []
