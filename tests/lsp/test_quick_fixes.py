from kfdsl.lsp.quick_fixes import quick_fixes
from kfdsl.packs.load import open_pack


def test_a_deletion_names_what_it_deletes(tmp_path):
    text = "extends: base\r\nchange:\r\n  inn: {use: produce 2 gold.}\r\n"
    pack = open_pack(tmp_path / "mine.yaml", overlays={tmp_path / "mine.yaml": text})
    assert [quick.title for quick in quick_fixes(pack.diagnostics[0], text, pack)] == ["Delete “.”"]
