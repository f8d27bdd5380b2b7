"""After any run of edits, Saves, Undos and outside edits, each value is right and each comment at home."""

import random
import re

import pytest

from kfdsl.studio.workshop import actions
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.studio.workspace import Workspace

# A comment "of X" stands on the line that has X, and a comment "above X" stands right above it.
PACK = """\
extends: base
name: Clay 0

pieces:
  wood: {count: 30, name: log 0}  # of wood

setup:
  add:
    - gain 1 point  # of gain 1 point
    # above produce 1 gold
    - produce 1 gold

change:
  keythedral:
    note: tall 0
    score:
      add:
        - 1 per iron  # of 1 per iron
        - 2 per gold  # of 2 per gold

tiles:
  # above pit
  pit:
    deck: spring  # of deck
    note: deep 0
    use: produce 2 wood  # of use

  kiln: {deck: summer, score: 3, note: hot 0}  # of kiln
"""
OUTSIDE = {
    "Clay": ("name",),
    "log": ("pieces", "wood", "name"),
    "tall": ("tiles", "keythedral", "note"),
    "deep": ("tiles", "pit", "note"),
    "hot": ("tiles", "kiln", "note"),
}
FIELDS = {
    ("pieces", "wood", "count"): ["20", "24", "40"],
    ("tiles", "pit", "use"): ["produce 1 iron", "produce 3 stone"],
    ("tiles", "pit", "score"): [None, "1", "2"],
    ("tiles", "kiln", "score"): [None, "4", "5"],
    ("tiles", "inn", "score"): [None, "1"],
    ("rules", "use.max"): [None, "5"],
}
LISTS = {("setup",): ("set out", "set out {} boats"), ("tiles", "keythedral", "score"): (r"\d+$", "1{}")}
THINGS = [
    ("tiles", "pit"),
    ("tiles", "kiln"),
    ("tiles", "keythedral"),
    ("pieces", "wood"),
    ("seasons", "autumn"),
]
COMMENTS = re.findall(r"# (of|above) (.*)", PACK)


class Run:
    def __init__(self, file, seed):
        file.write_text(PACK)
        self.file, self.random, self.workshop = file, random.Random(seed), Workshop(Workspace(file))
        self.past = [{address: self.workshop.draft.value_at(address) for address in (*FIELDS, *LISTS)}]
        self.outside = dict.fromkeys(OUTSIDE, 0)

    @property
    def text(self):
        return self.workshop.texts[self.file]

    def set(self, address, value):
        if value != self.past[-1][address]:
            actions.set_field(self.workshop, address, value)
            self.past.append(self.past[-1] | {address: value})

    def edit_a_field(self):
        address = self.random.choice(list(FIELDS))
        self.set(address, self.random.choice(FIELDS[address]))

    def move_a_line(self):
        address = self.random.choice(list(LISTS))
        lines = list(self.past[-1][address])
        lines.insert(self.random.randrange(len(lines)), lines.pop(self.random.randrange(len(lines))))
        self.set(address, lines)

    def edit_an_inherited_line(self):
        address = self.random.choice(list(LISTS))
        pattern, new = LISTS[address][0], LISTS[address][1].format(self.random.randint(2, 4))
        self.set(address, [new if re.match(pattern, line) else line for line in self.past[-1][address]])

    def save(self):
        self.workshop.save()
        assert self.file.read_text() == self.text

    def undo(self):
        if self.past[1:]:
            self.workshop.undo()
            self.past.pop()

    def edit_outside(self):
        word = self.random.choice(list(OUTSIDE))
        old, self.outside[word] = self.outside[word], self.outside[word] * 10 + 1
        self.file.write_text(self.file.read_text().replace(f"{word} {old}", f"{word} {self.outside[word]}"))
        self.workshop.refresh()

    def remove_and_restore(self):
        address, before = self.random.choice(THINGS), self.text
        actions.remove(self.workshop, address)
        assert self.workshop.draft.value_at(address) is None
        if self.random.random() < 0.5:
            self.save()
            self.workshop = Workshop(Workspace(self.file))
        actions.restore(self.workshop, address)
        assert self.text == before
        self.save()
        self.past = self.past[-1:]

    def check(self):
        wanted = self.past[-1] | {OUTSIDE[word]: f"{word} {number}" for word, number in self.outside.items()}
        assert {address: self.workshop.draft.value_at(address) for address in wanted} == wanted, self.text
        assert not self.workshop.conflicts
        lines = self.text.splitlines()
        for place, owner in COMMENTS:
            (index,) = [index for index, line in enumerate(lines) if line.endswith(f"# {place} {owner}")]
            assert owner in lines[index + (place == "above")].partition("#")[0], self.text


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2, 28])
def test_any_run_keeps_values_and_comments(tmp_path, seed):
    run = Run(tmp_path / "clay.yaml", seed)
    often = [run.edit_a_field, run.move_a_line, run.edit_an_inherited_line, run.undo, run.edit_outside]
    for act in run.random.choices([*often, *often, run.save, run.save, run.remove_and_restore], k=25):
        act()
        run.check()
