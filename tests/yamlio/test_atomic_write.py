import errno
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio import atomic_write
from kfdsl.yamlio.atomic_write import check_writable, write_atomically

FULL = OSError(errno.ENOSPC, "No space left on device")
HELD = PermissionError(errno.EACCES, "Access is denied")
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root can give a file away")


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic_write, "_SECONDS_BEFORE_RETRIES", (0, 0, 0))
    (tmp_path / "pack.yaml").write_bytes(b"the old")
    return tmp_path / "pack.yaml"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("data", [b"", b"new", b"new and longer"])
def test_links_and_permissions_are_kept(file, link, data):
    file.chmod(0o640)
    link(file, file.with_name("link"))
    write_atomically(file.with_name("link"), data)
    assert contents(file.parent) == {"pack.yaml": data, "link": data}
    assert file.samefile(file.with_name("link"))
    assert file.stat().st_mode & 0o777 == 0o640


def test_the_time_of_change_is_new(file):
    os.utime(file, (1, 1))
    write_atomically(file, b"")
    assert file.stat().st_mtime > 1


@as_root
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_owner_is_kept(file, monkeypatch, may_give_away):
    os.chown(file, 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", Mock(side_effect=HELD))
    write_atomically(file, b"new")
    assert (file.stat().st_uid, file.stat().st_gid) == (1234, 5678)
    assert contents(file.parent) == {"pack.yaml": b"new"}


@pytest.mark.parametrize("name", ["pack.yaml", "new.yaml"])
def test_a_full_disk_changes_nothing(file, monkeypatch, name):
    monkeypatch.setattr(os, "fsync", Mock(side_effect=FULL))
    with pytest.raises(PackError, match=r"no space left.*make room"):
        write_atomically(file.with_name(name), b"new")
    assert contents(file.parent) == {"pack.yaml": b"the old"}


def test_a_failed_write_in_place_is_undone(file, monkeypatch):
    os.link(file, file.with_name("link"))
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[None, FULL, None]))
    with pytest.raises(PackError):
        write_atomically(file, b"new and longer")
    assert contents(file.parent) == {"pack.yaml": b"the old", "link": b"the old"}


def test_the_next_write_deletes_what_a_killed_one_left(file):
    killed = (
        "import os, pathlib, sys; from kfdsl.yamlio.atomic_write import write_atomically;"
        "os.fsync = lambda _: os._exit(9); write_atomically(pathlib.Path(sys.argv[1]), b'lost')"
    )
    subprocess.run([sys.executable, "-c", killed, file])
    assert sorted(contents(file.parent).values()) == [b"lost", b"the old"]
    file.with_name(".kfdsl-notes.tmp").write_bytes(b"mine")
    write_atomically(file, b"new")
    assert contents(file.parent) == {"pack.yaml": b"new", ".kfdsl-notes.tmp": b"mine"}


@pytest.mark.parametrize("error", [HELD, FileNotFoundError()])
def test_a_passing_error_is_waited_out(file, monkeypatch, error):
    steps = iter([Mock(side_effect=error), Mock(side_effect=error), os.replace])
    monkeypatch.setattr(os, "replace", lambda *paths: next(steps)(*paths))
    write_atomically(file, b"new")
    assert contents(file.parent) == {"pack.yaml": b"new"}


def test_a_lasting_error_is_reported(file, monkeypatch):
    monkeypatch.setattr(os, "replace", Mock(side_effect=HELD))
    with pytest.raises(PackError, match="access is denied"):
        write_atomically(file, b"new")
    assert contents(file.parent) == {"pack.yaml": b"the old"}


def test_checking_ahead_writes_nothing(file):
    check_writable(file)
    check_writable(file.with_name("new.yaml"))
    assert contents(file.parent) == {"pack.yaml": b"the old"}
    for path in (file.parent, file / "inside", file.parent / "missing" / "new.yaml"):
        with pytest.raises(PackError, match="cannot be saved"):
            check_writable(path)
