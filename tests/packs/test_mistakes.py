import json
import os
import re
from pathlib import Path

import pytest

from kfdsl.packs.load import open_pack

CASES = [*map(json.loads, (Path(__file__).parent.parent / "cases/mistakes.jsonl").read_text().splitlines())]
JARGON = re.compile(
    r"pydantic|lark|token|scalar|mapping|validation|NoneType|terminal|traceback", re.IGNORECASE
)
KILN = "extends: base\ntiles:\n  kiln:\n    deck: summer\n"


def underlined(text, span):
    assert span.line == span.end_line
    return text.splitlines()[span.line - 1][span.column - 1 : span.end_column - 1]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_sample_mistake_gives_one_error_on_its_line(case, write):
    (error,) = open_pack(write(case["pack"])).diagnostics
    assert (error.severity, error.span.line) == ("error", case["line"])
    assert case["says"] in f"{error.message} {error.help}"
    assert not JARGON.search(str(error.message + error.help))


@pytest.mark.parametrize(
    "use",
    [
        "produce 2 wod",
        "'produce  2 wod'",
        '"\\x70roduce\\t2 wod"  # remark',
        "&anchor produce 2 wod",
        "pay 1 saw\n      then produce 2 wod",
        ">-  # wood\n      pay 1 saw\n\n      then produce 2 wod",
        "|\n      pay 1 saw then\n        produce 2 wod\n",
        "produce\xa02\u200b wod",
    ],
)
def test_the_underline_is_exact_however_a_sentence_is_written(use, write):
    text = f"{KILN}    name: Żółć 🔥\n    use: {use}\n"
    (error,) = open_pack(write(text.encode())).diagnostics
    assert underlined(text, error.span) == "wod"


def test_every_mistake_is_found_in_one_run(write):
    pack = """
        extends: bsae
        params:
        rules: {bid.loser: lost, use.max: sevn}
        tiles:
          kiln:
            deck: sumer
            rods: [1, 9]
            use: produce 2 wod
            upgraded: {cost: 1 stnoe, scroe: 1 per glod}
        remove: [wel]
    """
    lines = [error.span.line for error in open_pack(write(pack)).diagnostics]
    assert lines == [1, 2, 3, 3, 6, 7, 7, 8, 9, 9, 9, 10]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "no-game", 1),
        ("```yaml\nextends: base\n```", "layout", 1),
        ("extends: base\ntiles:\n  kiln: {deck:summer, score: 1}", "missing-space", 3),
        ("extends: base\ntiles:\n  kiln: {score: 1, deck:summer}", "missing-space", 3),
        ("extends: base\ntiles:\n  kiln:\n  deck: summer\n  roads: [1]", "empty-value indentation", 3),
        (KILN + "  upgraded: {cost: 1 wood}", "indentation", 5),
        (KILN + "    cargo: {spring: 1 red}", "not-a-boat", 5),
        ("just words", "wrong-shape", 1),
        (
            "tiles:\n  kiln: {deck: summer, use: produce 1 wood}\nremove: [well]\nseasons: {summer: null}",
            "no-game",
            1,
        ),
        ("extend: base\nchange: {well: {score: 1 per wood}}", "unknown-key", 1),
        ("extends: nowhere.yaml\nchange: {well: {score: 1 per wood}}", "unknown-parent", 1),
        ("extends: {a: b}\nremove: [well]", "wrong-shape", 1),
        ("format: 2\nextends: base\nquests: {a: b}", "newer-format", 1),
        (KILN + "    use: produce 1 clay\npieces: {clay: {family: resorce, count: 3}}", "unknown-family", 6),
        (
            KILN + "    use: produce 1 clay here\npieces: {clay: {family: goods, count: 3}}",
            "unknown-family",
            6,
        ),
        (KILN + "    use: produce 1 clay\npieces: {clay: 3}", "wrong-shape", 6),
        (KILN + "    use: produce 1 clay\npieces: [clay]", "wrong-shape", 6),
        (KILN + "    use: produce 1 clay\ngoods: {clay: {count: 3}}", "unknown-key", 6),
        (KILN + "    use: produce lots wood\nparams: {lots: many}", "wrong-shape", 6),
        (KILN + "    score: all\nparams: {all: 2}", "reserved-word", 6),
        (KILN + "    upgraded: {cots: 1 wood}", "unknown-key", 5),
        (KILN + "    copies: 2\n  kiln_2: {deck: summer}", "duplicate-tile", 6),
        (KILN + "    copies: 2\nremove: [kiln_2]", "unknown-tile", 6),
        (KILN + "    roads: [1, 1]", "edge-clash", 5),
        (KILN + "    roads:[1, 3]\n    score: 3", "missing-space", 5),
        (KILN + "    score:3", "missing-space", 5),
        (KILN + "    score: [min(1, 2), 3]", "comma-splits", 5),
        (KILN + "    use: !!python/object/apply:builtins.len [[]]", "needs-quotes", 5),
        (KILN + "    players: []", "empty-value", 5),
        ("extends: base\nplayers: []", "empty-value", 2),
        ("extends: base\ntiles:\n  kiln: {deck: summer, roads: 1, 3}", "comma-splits", 3),
        ("extends: base\ntiles:\nkiln:\n  deck: summer", "empty-value unknown-key", 2),
        ("extends: base\nchange:\n  flipper: {roads: [1]}", "edge-clash", 3),
        ("extends: base\ndecks:\n  summer:\n    colour: #aa0000", "needs-quotes", 4),
        ("extends: base\ndecks: {summer: {colour: kahki}}", "unknown-value", 2),
        ("extends: base\nroutines:\n  a: [do b]\n  b: [do a]", "cycle", 4),
        ("extends: base\nroutines:\n  deal_hands: [take turns]", "misplaced-step", 3),
        ("extends: base\nseasons:\n  spring: [deal the homes]", "misplaced-step", 3),
        ("extends: base\nsetup: [gain 1 point]", "misplaced-step", 2),
        ("extends: base\nsetup: null", "missing-key", 2),
        ("extends: base\nroles: {home: null}", "missing-key", 2),
        ("extends: base\nroles: {boat: home}", "wrong-role", 2),
        ("extends: base\npieces:\n  start_marker: {count: 2}", "wrong-role", 3),
        ("extends: base\nfamilies:\n  worker: {kept: tiles}", "wrong-role", 3),
        ("extends: base\nparams:\n  summer: 2", "name-clash", 3),
        (
            "extends: base\nseasons: {spring: null, summer: null, autumn: null, winter: null}",
            "missing-key",
            2,
        ),
        ("extends: base\nplayers: [7]", "too-few-homes", 2),
        (KILN + "    rules: {use.times: -1}", "out-of-range", 5),
        (KILN + "    copies: lots", "unknown-param", 5),
        (KILN + "    copies: lots\nparams: {lots: 101}", "out-of-range", 5),
        ("extends: base\npieces:\n  gold: null", "unknown-piece", 3),
        ("extends: base\nroutines:\n  deal_hands: null", "unknown-routine", 3),
    ],
)
def test_a_slip_is_told_once_at_its_place(text, code, line, write):
    found = open_pack(write(text)).diagnostics
    assert " ".join(error.code for error in found) == code
    assert (found[0].span.file, found[0].span.line) == ("pack.yaml", line)
    assert not any(JARGON.search(error.message + error.help) for error in found)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (KILN + "    cost: 1 wood", 'under "upgraded"'),
        (KILN + "    upgraded: {cost: 1 wood, roads: [1]}", "both sides"),
        (KILN + "roads: [1]", "under the tile"),
        (KILN + "bid.losers: returned", 'under "rules"'),
        (KILN + "well: {score: 1}", 'under "change"'),
    ],
)
def test_a_key_in_the_wrong_place_is_told_where_it_belongs(text, says, write):
    (error,) = open_pack(write(text)).diagnostics
    assert says in error.help
    assert error.fix is None


def test_a_parent_that_is_a_pipe_is_not_waited_for(write):
    os.mkfifo("pipe.yaml")
    assert [error.code for error in open_pack(write("extends: pipe.yaml")).diagnostics] == ["unreadable-file"]


def test_a_file_that_cannot_be_read_does_not_make_its_names_look_wrong_elsewhere(write):
    write("extends: base\npieces: {clay: {count: 3}\n", "mine/a.yaml")
    write("tiles: {kiln: {deck: summer, use: produce 1 clay, roads: [9]}}", "mine/b.yaml")
    assert [error.code for error in open_pack("mine").diagnostics] == ["unclosed", "out-of-range"]


def test_an_old_code_page_is_named_at_the_first_letter_that_shows_it(write):
    (error,) = open_pack(write(f"{KILN}    name: Młyn".encode("cp1250"))).diagnostics
    assert (error.code, error.span.line, error.span.column) == ("encoding", 5, 12)
    assert "UTF-8" in error.help


@pytest.mark.parametrize(
    ("field", "help"),
    [
        ("points: 3", 'write "score"'),
        ("effect: produce 1 wood", 'write "use"'),
        ("upgraded: {cost: 1 wood, points: 3}", 'write "score"'),
        ("upgraded:", "give it a value, or indent the lines that belong under it; null drops it"),
    ],
)
def test_a_field_under_another_name_or_without_its_lines_is_told_the_way_out(field, help, write):
    assert [error.help for error in open_pack(write(f"{KILN}    {field}\n")).diagnostics] == [help]
