"""Scenario tests: a position, then moves and checks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kfdsl.engine.game import Game
from kfdsl.engine.state.chance import ImpossibleDraw
from kfdsl.engine.state.table import Table
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import Pack
from kfdsl.records.name_lookup import Mentions
from kfdsl.records.position_forms import Moves, Position
from kfdsl.records.positions import lay_out, names_in
from kfdsl.scenarios.steps import Step, StepReader, Unmet
from kfdsl.support.diagnostics import Diagnostic, LocatedText, PackError, Span
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import Text
from kfdsl.yamlio.forms import YamlForm, fill, required
from kfdsl.yamlio.nodes import Node, Null


class ScenarioForm(YamlForm):
    noun = "a test"

    note: Text | None = None
    given: Position = required('add "given:", with the position that the test starts from')
    steps: Moves = required('add "steps:", with a list of moves and checks')


@dataclass(frozen=True)
class Result:
    """The outcome of one test. `diagnostics` are the mistakes in it, or else the step that failed."""

    name: str
    span: Span
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.diagnostics

    @property
    def message(self) -> str:
        return "\n".join(map(str, self.diagnostics))


@dataclass(frozen=True)
class Scenario:
    table: Table
    steps: list[tuple[LocatedText, Step]]

    def play(self) -> Game:
        """The game after the last step. Raises PackError at a step that does not hold."""
        number, text = 1, self.steps[0][0]
        try:
            game = Game.at(self.table.copy())
            for number, (text, step) in enumerate(self.steps, 1):  # noqa: B007  # named in the failure
                step(game)
        except ImpossibleDraw as error:
            unmet = Unmet('the pieces and tiles under "draws" come up in that order', str(error))
        except Unmet as error:
            unmet = error
        else:
            return game
        lines = [f"expected: {unmet.expected}", f"found:    {unmet.found}", *unmet.details]
        raise PackError(
            [Diagnostic("test-failed", f"step {number} fails: {text}", text.span, "\n".join(lines))]
        )


def read_scenario(node: Node, rules: Ruleset) -> Scenario:
    """The test that a node describes. Raises PackError, which holds every mistake in it."""
    mistakes = Mistakes()
    form = fill(ScenarioForm, node, mistakes)
    if form is None:
        raise PackError(mistakes.in_order())
    mentions = Mentions(rules, mistakes)
    if not form.steps and not mistakes.errors:
        help = "list at least one move or check"
        mentions.refuse("empty-value", "this test has no steps", form.source.written["steps"], help)
    table = lay_out(form.given, mentions, for_play=True)
    reader = StepReader(mentions, names_in(form.given))
    steps = [(text, step) for text in (form.steps if table else ()) if (step := reader.read(text))]
    if table is None or mistakes.errors:
        raise PackError(mistakes.in_order())
    return Scenario(table, steps)


def run_tests(pack: Pack, wanted: Callable[[str], bool] = lambda name: True) -> list[Result]:
    """A result for each of the pack's own tests. Raises PackError if the pack itself has a mistake."""
    rules, results = pack.sound_rules(), []
    for name, node in _tests(pack):
        if wanted(name):
            try:
                read_scenario(node, rules).play()
                results.append(Result(str(name), name.span))
            except PackError as error:
                results.append(Result(str(name), name.span, error.diagnostics))
    return results


def mistakes_in_tests(pack: Pack) -> list[Diagnostic]:
    """The mistakes that show without running the tests. A pack with an error of its own gives none."""
    found: dict[Diagnostic, None] = {}
    for _, node in _tests(pack):
        if pack.ruleset and len(found) < limits.MISTAKES:
            try:
                read_scenario(node, pack.ruleset)
            except PackError as error:
                found |= dict.fromkeys(error.diagnostics)
    return list(found)


def _tests(pack: Pack) -> Iterator[tuple[LocatedText, Node]]:
    return ((pack.tests.written[key], node) for key, node in pack.tests.items() if not isinstance(node, Null))
