"""Running, renaming and updating the tests that the pack holds."""

from dataclasses import replace

from kfdsl.engine.game import Game
from kfdsl.engine.state.chance import ImpossibleDraw
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from kfdsl.scenarios.recording import outcome_of
from kfdsl.scenarios.runner import read_scenario, run_tests
from kfdsl.scenarios.steps import Unmet
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.requests import Line
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.refusals import NotFound, Refused
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.editing.values import with_key
from kfdsl.yamlio.nodes import plain


def results(workshop: Workshop) -> Json:
    """The outcome of each test. A variant of a shipped pack that has none of its own borrows that pack's."""
    with workshop.lock:
        workshop.playable_rules()
        pack = workshop.pack
    shipped = None if pack.tests else workshop.workspace.shipped
    if shipped:
        pack = replace(pack, tests=open_pack(shipped_packs()[shipped]).tests)
    tests = [
        {
            "id": identifier(each.name),
            "name": each.name,
            "passed": each.passed,
            "diagnostics": list(map(workshop.described, each.diagnostics)),
        }
        for each in run_tests(pack)
    ]
    return {"borrowed_from": shipped, "tests": tests}


def free_test_name(workshop: Workshop, typed: str, own: str | None = None) -> str:
    """A test's name as it will be written. Raises Refused if a test other than the `own` one has it."""
    name = " ".join(typed.split())
    if not identifier(name):
        raise Refused("give the test a name")
    if identifier(name) != own and workshop.pack.tests.has(identifier(name)):
        raise Refused(f'there is already a test called "{name}"')
    return name


def rename_test(workshop: Workshop, test: Line, name: Line) -> None:
    file = workshop.draft.files.file_with(("tests", test))
    if file is None:
        raise NotFound(f'there is no test called "{test}"')
    name = free_test_name(workshop, name, test)
    workshop.change({file: with_key(workshop.texts[file], ("tests", test), name, str(file))})


def update_test(workshop: Workshop, test: Line) -> list[tuple[str, str]]:
    """Let each check that fails say what is found now. Gives those checks, as they were and as they are."""
    rules, tests = workshop.playable_rules(), workshop.pack.tests
    if not tests.has(test):
        raise NotFound(f'there is no test called "{test}"')
    scenario, steps = read_scenario(tests[test], rules), []
    refusal = Refused("this test differs in more than its numbers: record it again, or edit it as YAML")
    try:
        game = Game.at(scenario.table.copy())
        for text, step in scenario.steps:
            try:
                step(game)
                steps.append(str(text))
            except Unmet as unmet:
                steps.append(unmet.found)
    except ImpossibleDraw:
        raise refusal from None
    if outcome_of(rules, plain(tests[test])["given"], steps) is None:
        raise refusal
    workshop.change(workshop.draft.with_values({("tests", test, "steps"): steps}).texts)
    return [(str(old), new) for (old, _), new in zip(scenario.steps, steps, strict=True) if old != new]
