from kfdsl.lab.executors.fingerprint import fingerprint_of, fingerprints

SOURCES = {"kfdsl/engine/game.py": b"a = 1\nb = 2\n", "grammar/goods.lark": b"goods: NAME\n"}


def fingerprint(folder, files, grammar="grammar"):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return fingerprint_of([folder / "kfdsl", folder / grammar])


def test_a_compiled_install_matches_a_checkout_with_windows_line_ends(tmp_path):
    checkout = {name: content.replace(b"\n", b"\r\n") for name, content in SOURCES.items()}
    install = {f"kfdsl/{name.removeprefix('kfdsl/')}": content for name, content in SOURCES.items()}
    install |= dict.fromkeys(("kfdsl/engine/game.cpython-311.so", "kfdsl/__pycache__/a.pyc"), b"\0")
    assert fingerprint(tmp_path / "a", checkout) == fingerprint(tmp_path / "b", install, "kfdsl/grammar")


def test_any_change_to_a_source_shows(tmp_path):
    changes = [
        {},
        {"kfdsl/engine/game.py": b"a = 1\nb = 3\n"},
        {"grammar/goods.lark": b""},
        {"kfdsl/b.py": b""},
    ]
    assert len({fingerprint(tmp_path / str(n), SOURCES | each) for n, each in enumerate(changes)}) == 4


def test_a_users_bot_is_found_as_a_file_or_as_a_module(tmp_path):
    from tests.lab import bots

    names = [bots.__file__, "tests.lab.bots", str(tmp_path / "none.py"), "no_such.module"]
    _, file, module, *missing = fingerprints(names).values()
    assert file is not None
    assert (module, missing) == (file, [None, None])
