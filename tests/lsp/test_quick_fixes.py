import pytest

from kfdsl.lsp.quick_fixes import quick_fixes
from kfdsl.packs.load import open_pack
from kfdsl.yamlio.editing.fixes import with_fixes


def test_a_deletion_names_what_it_deletes(tmp_path):
    text = "extends: base\r\nchange:\r\n  inn: {use: produce 2 gold.}\r\n"
    pack = open_pack(tmp_path / "mine.yaml", overlays={tmp_path / "mine.yaml": text})
    assert [quick.title for quick in quick_fixes(pack.diagnostics[0], text, pack)] == ["Delete “.”"]


@pytest.mark.parametrize(
    ("line", "picks"),
    [
        ("use: Get 2 wood", ["produce 2 wood"]),
        ("use: 2 wood / 1 gold", ["produce 2 wood or 1 gold", "pay 2 wood then produce 1 gold"]),
        ("score: 3 VP and 2 VP per saw", ["[3, 2 per saw]", "3 + 2 * count(saws)"]),
        ("score: '3 VP and 2 VP per saw'", ["3 + 2 * count(saws)"]),
    ],
)
def test_each_reading_of_everyday_words_is_a_fix_that_leaves_no_mistake(tmp_path, line, picks):
    file, text = tmp_path / "mine.yaml", f"extends: base\nchange:\n  inn:\n    {line}\n"
    pack = open_pack(file, overlays={file: text})
    fixes = [quick.fix for quick in quick_fixes(pack.diagnostics[0], text, pack)]
    assert [fix.replacement for fix in fixes] == picks
    assert all(open_pack(file, overlays={file: with_fixes(text, [fix])}).ruleset for fix in fixes)
