"""The set-up and the seasons, with every routine written out."""

from collections.abc import Sequence

from kfdsl.language.ast.steps import DealHomes, Do, TakeTurns
from kfdsl.language.ast.unions import Step
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.language.ruleset import Season
from kfdsl.packs.compile.declarations import live
from kfdsl.packs.compile.sentence_cache import SentenceCache
from kfdsl.packs.models import Content
from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import items_in

Placed = tuple[Step | None, LocatedText]
"""A step, or None for one with a mistake, and its sentence."""


class ScheduleCompiler:
    def __init__(self, content: Content, phrases: SentenceCache, mistakes: Mistakes) -> None:
        self._content = content
        self._phrases = phrases
        self._mistakes = mistakes
        self._routines = live(content.routines)
        self._written_out: dict[str, list[Placed]] = {}
        for name in self._routines:
            self._routine(name, ())

    def setup(self) -> tuple[Step, ...]:
        if self._content.setup is None:
            return ()
        steps = self._steps(self._content.setup, ())
        source = self._content.source
        all_read = len(self._content.setup) == len(items_in(source["setup"]))
        help = 'every village starts from its home: make "deal the homes" the first step'
        if all_read and not any(step is None or isinstance(step, DealHomes) for step, _ in steps):
            self._misplaced("the set-up does not deal the homes", source.written["setup"], help)
        for step, text in steps:
            if isinstance(step, TakeTurns):
                self._misplaced("turns cannot be taken in the set-up", text, "move this step to a season")
        return self._after_homes(steps[:1], steps[1:])

    def seasons(self, order: Sequence[str]) -> tuple[Season, ...]:
        written = live(self._content.seasons)
        return tuple(Season(id, self._after_homes([], self._steps(written.get(id, []), ()))) for id in order)

    def _after_homes(self, first: list[Placed], later: list[Placed]) -> tuple[Step, ...]:
        for step, text in later:
            if isinstance(step, DealHomes):
                help = "it belongs at the top of the set-up, and nowhere else"
                self._misplaced("the homes are dealt once, before any other step", text, help)
        return tuple(step for step, _ in (*first, *later) if step is not None)

    def _misplaced(self, message: str, text: LocatedText, help: str) -> None:
        self._mistakes.append(Diagnostic("misplaced-step", message, text.span, help))

    def _routine(self, name: str, callers: tuple[str, ...]) -> list[Placed]:
        if name not in self._written_out:
            self._written_out[name] = self._steps(self._routines[name], (*callers, name))
        return self._written_out[name]

    def _steps(self, texts: Sequence[LocatedText], callers: tuple[str, ...]) -> list[Placed]:
        steps: list[Placed] = []
        for text in texts:
            step = self._phrases.one(Sentences.step, text)
            steps += self._call(step.routine, text, callers) if isinstance(step, Do) else [(step, text)]
            if len(steps) > limits.STEPS:
                message = f"there are more steps here than the limit of {limits.STEPS}, routines included"
                self._mistakes.give_up(limits.too_large(message, text.span))
        return steps

    def _call(self, routine: str, text: LocatedText, callers: tuple[str, ...]) -> list[Placed]:
        if routine in callers:
            ring = " -> ".join([*callers[callers.index(routine) :], routine])
            message = f"these routines call each other in a cycle, and would never end: {ring}"
            self._mistakes.append(Diagnostic("cycle", message, text.span, "take this step out"))
        elif len(callers) > limits.NESTING:
            message = f"routines call one another deeper than the limit of {limits.NESTING}"
            self._mistakes.give_up(limits.too_large(message, text.span))
        elif routine in self._routines:
            return self._routine(routine, callers)
        return [(None, text)]
