"""Runs the examples of the README and the manual, and follows their links.

The README and the tutorial each run in a fresh folder. The other pages are for look-up, so each of their
chapters gets a folder of its own, and must work without the others.

A yaml or csv block that starts with "# FILE" is saved as that file. Each "$ kfdsl" line of a console block is
run, and the lines under it must appear in its output, where "..." stands for anything. Python blocks are run.
"""

import re
import shlex
import subprocess
import sys

import pytest

from tests.cli.calls import call
from tests.folders import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
READ_IN_ORDER = {"README.md", "tutorial.md"}


def examples():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for chapter in [text] if page.name in READ_IN_ORDER else re.split(r"^(?=## )", text, flags=re.M):
            blocks = BLOCK.findall(chapter)
            if any(language in ("console", "python") for language, _ in blocks):
                yield pytest.param(blocks, id=f"{page.name}#{anchors(chapter)[0]}")


def anchors(text, marks="#+"):
    """Those that GitHub gives to the headings."""
    headings = re.findall(rf"^{marks} (.+)", BLOCK.sub("", text), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def check_console(folder, block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        words = shlex.split(command, comments=True)
        assert words[0] == "kfdsl", f"only kfdsl runs in a console block: {command}"
        target = words.pop() if ">" in words else None
        done = call(*(word for word in words[1:] if word != ">"), input="")
        output = done.stdout + done.stderr
        assert done.exit_code == ("error[" in shown or "FAILED" in shown), f"{command}\n{output}"
        if target:
            (folder / target).write_text(done.stdout, encoding="utf-8")
        for line in shown.splitlines():
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
            assert re.search(pattern, " ".join(output.split())), f"{command} lacks {line!r}:\n{output}"


@pytest.mark.parametrize("blocks", list(examples()))
def test_examples_run(blocks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = ""
    for language, block in blocks:
        if language in ("yaml", "csv") and (name := re.match(rf"# ([\w/]+\.{language})\n", block)):
            (tmp_path / name[1]).parent.mkdir(exist_ok=True)
            (tmp_path / name[1]).write_text(block, encoding="utf-8")
        elif language == "python" and (name := re.match(r"# (\w+\.py)\n", block)):
            (tmp_path / name[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            program += block
        elif language == "console":
            check_console(tmp_path, block)
    if program:
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    assert links or "](" not in prose
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            assert anchors(target.read_text(encoding="utf-8")).count(anchor) == 1, f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8").partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"]({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_readmes_picture_is_of_its_tile(tmp_path):
    (tmp_path / "pottery.yaml").write_text(BLOCK.search(PAGES[0].read_text(encoding="utf-8"))[2])
    drawn = call("show", "kiln", "--pack", str(tmp_path / "pottery.yaml"), "--svg").stdout
    assert drawn.strip() == (ROOT / "docs" / "kiln.svg").read_text(encoding="utf-8").strip()
