from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kfdsl.packs.editing.draft import PackDraft
from kfdsl.packs.editing.removals import removed, restorable, restored
from kfdsl.packs.editing.rename import TileRenaming
from kfdsl.packs.load import open_pack
from kfdsl.support.refusals import Refused

FILE = Path("clay.yaml")
BASE = "extends: base\n"
SCORE, SETUP = ("tiles", "keythedral", "score"), ("setup",)
HOMES, BOATS, WORKERS, HANDS = STEPS = [
    "deal the homes", "set out players boats", "produce starting_workers random workers", "do deal_hands",
]  # fmt: skip


def draft_of(text):
    return PackDraft(FILE, {FILE: text})


@pytest.mark.parametrize(
    ("steps", "written"),
    [
        (STEPS, ""),
        ([HOMES, BOATS, "produce 9 red", HANDS], f"\nsetup:\n  replace {WORKERS}: produce 9 red\n"),
        ([HOMES, WORKERS, HANDS], f"\nsetup:\n  remove: {BOATS}\n"),
        ([HOMES, WORKERS, HANDS, BOATS], f"\nsetup:\n  remove: {BOATS}\n  add: {BOATS}\n"),
    ],
)
def test_an_edit_of_inherited_steps_writes_the_least_and_follows_a_new_parent(steps, written):
    draft = draft_of(BASE).with_values({SETUP: steps})
    assert draft.texts[FILE] == BASE + written
    with_merchants = draft.with_parents(["base", "merchants"]).value_at(SETUP)
    assert "lay out 3 from contract" in with_merchants
    assert [step for step in with_merchants if "contract" not in step] == steps


STEP_LISTS = st.lists(
    st.sampled_from([*STEPS, "gain 1 point", "gain 2 points", "produce 1 gold"]), max_size=6
)


@pytest.mark.slow
@settings(max_examples=25, derandomize=True, deadline=None)
@given(STEP_LISTS, STEP_LISTS)
def test_any_list_of_steps_can_be_written_over_any_other(first, second):
    draft = draft_of(BASE)
    for steps in (first, second):
        draft = draft.with_values({SETUP: steps})
        assert draft.value_at(SETUP) == steps
        assert not {"unknown-step", "ambiguous-step"} & {each.code for each in draft.pack.diagnostics}


ADDING = """\
extends: base
change:
  keythedral:
    score:
      add:
        # for the smith
        - 1 per iron  # first
        - 2 per gold  # second
"""


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["9", "1 per iron", "2 per gold"], ADDING + "      replace 12: 9\n"),
        (["1 per iron", "2 per gold"], ADDING + "      remove: 12\n"),
        (
            ["1 per iron", "12", "2 per gold"],
            ADDING.partition("      add")[0]
            + "      add: 2 per gold  # second\n"
            + "      # for the smith\n      before 12: 1 per iron  # first\n",
        ),
    ],
)
def test_added_lines_keep_their_comments_when_an_inherited_one_changes_or_is_passed(lines, text):
    draft = draft_of(ADDING).with_values({SCORE: lines})
    assert (draft.texts[FILE], draft.value_at(SCORE)) == (text, lines)


def test_a_tag_is_removed_from_those_that_are_inherited(tmp_path):
    (tmp_path / "tags.yaml").write_text(f"{BASE}change: {{inn: {{tags: [old, big]}}}}\n")
    file, tags = tmp_path / "clay.yaml", ("tiles", "inn", "tags")
    draft = PackDraft(file, {file: "extends: tags\n"}).with_values({tags: ["big", "hot"]})
    assert "tags: {add: hot, remove: old}" in draft.texts[file] and draft.value_at(tags) == ["big", "hot"]


@pytest.mark.parametrize(
    ("other", "steps"),
    [
        (f"after {BOATS}: gain 1 point", [HOMES, "set out 2 boats", "gain 1 point", WORKERS, HANDS]),
        (f"before {BOATS}: gain 1 point", [HOMES, "gain 1 point", "set out 2 boats", WORKERS, HANDS]),
        (f"replace {BOATS}: set out 2 boats", [HOMES, "set out 2 boats", WORKERS, HANDS]),
        (f"replace {BOATS}: set out 3 boats", None),
    ],
)
def test_two_parents_may_name_a_step_that_one_of_them_replaces(tmp_path, other, steps):
    (tmp_path / "a.yaml").write_text(f"{BASE}setup:\n  replace {BOATS}: set out 2 boats\n")
    (tmp_path / "b.yaml").write_text(f"{BASE}setup:\n  {other}\n")
    for order in ("ab", "ba"):
        pack = open_pack({"extends": [str(tmp_path / name) for name in order]})
        assert [each.code for each in pack.diagnostics] == ["conflict"] * (steps is None)
        assert steps is None or pack.content["setup"] == steps


def test_removing_a_step_that_is_not_there_is_a_mistake():
    (mistake,) = draft_of(f"{BASE}setup: {{remove: deal the home}}\n").pack.diagnostics
    assert (mistake.code, mistake.fix.replacement) == ("unknown-step", HOMES)


WORKS = """\
extends: base
pieces:
  wood: {count: 30}  # plenty
  clay: {family: resource, count: 9}  # scarce
seasons:
  # A gift.
  autumn: {add: gain 1 point}
season_order: [summer, spring, autumn, winter]  # warm first

change:
  # Too strong.
  inn: {score: 1}

tiles:
  # The first.
  pit:
    deck: spring  # early
    upgraded: {cost: 1 gold}  # dear

  kiln: {deck: summer}  # hot

  ash:
    deck: autumn
"""
THINGS = [
    ("pieces", "wood"), ("pieces", "clay"), ("seasons", "autumn"), ("seasons", "spring"), ("tiles", "inn"),
    ("tiles", "well"), ("tiles", "pit"), ("tiles", "kiln"), ("tiles", "ash"),
]  # fmt: skip


@pytest.mark.slow
@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(THINGS), min_size=1, max_size=4, unique=True), st.randoms(), st.booleans())
def test_removed_things_come_back_in_any_order_as_they_were(things, random, is_edited_between):
    draft, removals, text = draft_of(WORKS), [], WORKS
    for address in things:
        draft, removal = removed(draft, [address])
        removals.append(removal)
    assert set(restorable(draft, removals)) == set(things)
    if is_edited_between:
        draft = draft_of(draft.texts[FILE].replace("base", "base  # mine"))
        text = text.replace("base", "base  # mine")
    for address in random.sample(things, len(things)):
        draft, removals = restored(draft, removals, address)
    assert (draft.texts[FILE], removals) == (text, [])


def test_a_season_that_was_dropped_by_hand_comes_back_in_its_place():
    draft = draft_of(f"{BASE}seasons: {{autumn: null}}\nseason_order: [summer, spring, winter]\n")
    draft, _ = restored(draft, [], ("seasons", "autumn"))
    assert draft.pack.vocabulary.seasons == ("summer", "spring", "autumn", "winter")


NAMING = """\
extends: base
pieces: {clay: {family: resource, count: 9}}
score: {pits: count(tiles where clay)}
tiles:
  clay: {deck: spring, use: produce 1 clay, note: clay}
  kiln:
    deck: summer
    score: ["count(tiles where Clay or inn) * count(clay)", 1 per clay]  # clay
"""


def test_a_rename_follows_the_tile_into_sentences_and_leaves_a_piece_of_that_name():
    draft = draft_of(NAMING)
    text = TileRenaming(draft, "clay", "clay_pit").of(draft.texts)[FILE]
    expected = NAMING.replace("where clay", "where clay_pit").replace("Clay", "clay_pit")
    assert text == expected.replace("  clay: {deck", "  clay_pit: {deck")
    again = draft_of(text)
    assert (
        again.pack.ruleset and "where pit or" in TileRenaming(again, "clay_pit", "pit").of(again.texts)[FILE]
    )
    with pytest.raises(Refused, match='would mean the tag or deck "summer"'):
        TileRenaming(draft, "clay", "summer").of(draft.texts)
