import json
import os

import pytest

from kfdsl.host.links import HOST, Access, Links, hash_of


def test_no_key_has_a_sign_that_markdown_would_cut_off(tmp_path):
    keys = Links(tmp_path / "host.links").issue([Access(table, 0) for table in range(300)])
    assert all(key.isalnum() and len(key) == 48 for key in keys)


def test_an_old_key_with_such_a_sign_still_works_and_its_file_becomes_private(tmp_path):
    path, old = tmp_path / "host.links", "q-" * 15 + "x_"
    links = [{"sha256": hash_of(old), "table": 1, "seat": 0}]
    path.write_text(json.dumps({"kfdsl": "hosted tables", "format": 1, "port": 8660, "links": links}))
    path.chmod(0o644)
    Links(path).issue([HOST])
    assert Links(path).access(hash_of(old)) == Access(1, 0)
    if os.name != "posix":
        pytest.skip("Windows has no modes")
    assert path.stat().st_mode & 0o777 == 0o600
