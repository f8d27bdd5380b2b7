import re
import shutil
import subprocess
import sys
from typing import get_args

import pytest

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.expressions import RuleWord
from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.parsing.builders import BUILDERS
from kfdsl.language.parsing.grammar import lark
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.packs.load import open_pack
from kfdsl.support.diagnostics import LocatedText
from tests.builds import changes_the_code
from tests.folders import ROOT
from tests.language.reference import COMMAND, entries, pages


def test_the_pages_are_up_to_date_and_none_is_left_over():
    index = ROOT / "docs" / "language.md"
    written = {path: path.read_text("utf-8") for path in [index, *index.with_suffix("").glob("*.md")]}
    assert written == pages(index), f"run: {COMMAND}"


def test_every_rule_of_the_grammar_has_a_construct_or_a_builder():
    named = {
        str(rule.alias or rule.origin.name)
        for rule in lark().rules
        if rule.alias
        or not (rule.options.expand1 or rule.origin.name.startswith("_") or rule.origin.name == "bare")
    }
    assert named - BUILDERS.keys() == set(), "list each one's class in kfdsl/language/ast/unions.py"


def test_every_construct_is_in_a_union_and_has_an_entry():
    def leaves(base):
        subs = [sub for sub in base.__subclasses__() if sub.__module__.startswith("kfdsl.")]
        return {leaf for sub in subs for leaf in leaves(sub)} or {base}

    assert leaves(Construct) - set(get_args(AnyConstruct)) == set(), "list it in kfdsl/language/ast/unions.py"
    assert leaves(Construct) - {entry.construct for entry in entries()} == {RuleWord}


@pytest.fixture(scope="module")
def shipped_names():
    return open_pack({"extends": ["harbour", "farmers", "merchants"]}).vocabulary


@pytest.mark.parametrize("entry", list(entries()), ids=lambda entry: entry.construct.__name__)
def test_an_example_compiles_and_shows_its_construct(shipped_names, entry):
    """What may only stand in a use or in some ability is shown inside one."""
    mistakes = []
    fields = (
        getattr(Sentences(shipped_names, mistakes), field)
        for field in (entry.section.field, "use", "ability")
    )
    built = next(filter(None, (read(LocatedText.typed(entry.example)) for read in fields)), None)
    assert built, mistakes
    assert entry.construct in {type(part) for part in built.walk()}


@changes_the_code
def test_a_construct_is_added_just_as_the_page_says(tmp_path):
    """In a copy of the project: each diff of the page is applied, and then its example is played."""
    for folder in ("kfdsl", "grammar", "tiles", "docs", "tests/language"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("static"))
    page = (ROOT / "docs" / "extending.md").read_text("utf-8")
    (tmp_path / "lender.yaml").write_text(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1], "utf-8")

    def run(*arguments):
        environment = {"XDG_CACHE_HOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert run("kfdsl", "check", "lender.yaml").returncode == 1
    diffs = re.findall(r"```diff\n--- (\S+)\n(.*?)```", page, re.DOTALL)
    assert len(diffs) == 2 + 5
    for name, diff in ((name, hunk) for name, whole in diffs for hunk in whole.split("@@\n")):
        lines = [(line[:1], line[1:] + "\n") for line in diff.splitlines()]
        before = "".join(line for sign, line in lines if sign != "+")
        source = (tmp_path / name).read_text("utf-8")
        assert not before or source.count(before) == 1
        after = "".join(line for _, line in lines)
        (tmp_path / name).write_text(source.replace(before, after) if before else source + after, "utf-8")

    tested = run("kfdsl", "test", "lender.yaml", "--json")
    assert '"passed": true' in tested.stdout, tested.stdout + tested.stderr
    shown = run("kfdsl", "show", "lender", "--pack", "lender.yaml")
    assert "spend 2 points to produce 3 gold" in shown.stdout, shown.stderr
    played = run("kfdsl", "play", "--pack", "lender.yaml", "--offer", "lender", "--seats", "greedy,greedy")
    assert played.returncode == 0, played.stderr
    assert COMMAND in page
    assert run(*COMMAND.split()[2:]).returncode == 0
    assert "| `spend 2 points then produce 3 gold`" in (tmp_path / "docs/language/effects.md").read_text(
        "utf-8"
    )
