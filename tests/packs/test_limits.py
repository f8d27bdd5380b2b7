import pytest

from kfdsl.packs.load import open_pack
from kfdsl.yamlio import limits
from tests.oversized import OVERSIZED


@pytest.mark.parametrize("name", [name for name in OVERSIZED if not name.startswith("slow")])
def test_past_a_limit_a_pack_is_refused(name, write):
    for file, text in OVERSIZED[name]().items():
        write(text.encode(), f"pack/{file}")
    pack = open_pack("pack/a.yaml" if name.startswith("extends") else "pack")
    assert pack.ruleset is None
    assert pack.diagnostics[-1].code in ("too-large", "too-many-mistakes", "out-of-range", "cycle")


def test_a_dict_that_holds_itself_is_refused():
    pack = {"extends": "base"}
    pack["tiles"] = pack
    assert [error.code for error in open_pack(pack).diagnostics] == ["too-large"]


def test_at_the_limits_a_pack_loads(write):
    write("extends: base", "0.yaml")
    for depth in range(1, limits.EXTENDS_DEPTH):
        last = write(f"extends: [{depth - 1}.yaml, {depth - 1}.yaml]", f"{depth}.yaml")
    assert open_pack(last, [f"well.copies={limits.COPIES}", f"starting_workers={limits.NUMBER}"]).ruleset


def test_a_tag_builds_nothing(write, tmp_path):
    pack = open_pack(write("extends: base\nname: !!python/object/apply:os.mkdir [built]"))
    assert pack.ruleset is None
    assert not (tmp_path / "built").exists()
