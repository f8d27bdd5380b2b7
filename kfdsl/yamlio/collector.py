"""The mistakes found in one run."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio import limits


class Mistakes(list[Diagnostic]):
    """Holds each diagnostic once, and gives up on a file that is nothing but mistakes."""

    def __init__(self) -> None:
        self._deferred: list[Diagnostic] | None = None
        self._likely_causes: dict[tuple[str, int], list[Diagnostic]] = {}

    def add_likely_causes(self, causes: list[Diagnostic], places: Iterable[Span]) -> None:
        """Note things that are odd but allowed. They replace any error later found at these places' lines."""
        for span in places:
            for line in range(span.line, span.end_line + 1):
                self._likely_causes[span.file, line] = causes

    def append(self, diagnostic: Diagnostic) -> None:
        causes = self._likely_causes.get((diagnostic.span.file, diagnostic.span.line))
        if causes and diagnostic.severity == "error":
            places = {cause.span for cause in causes}
            self[:] = [each for each in self if each.severity == "error" or each.span not in places]
            for cause in causes:
                self._add(cause)
        else:
            self._add(diagnostic)

    def _add(self, diagnostic: Diagnostic) -> None:
        found = len(self) + len(self._deferred or ())
        if diagnostic in self or (found >= limits.MISTAKES and diagnostic.severity == "warning"):
            return
        if found >= limits.MISTAKES and self.errors:
            message = f"checking stopped after {limits.MISTAKES} mistakes"
            self.give_up(
                Diagnostic("too-many-mistakes", message, diagnostic.span, "mend these, then check again")
            )
        if self._deferred is not None and found < limits.MISTAKES and _is_about_a_name(diagnostic):
            self._deferred.append(diagnostic)
        else:
            super().append(diagnostic)

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.append(diagnostic)

    def give_up(self, last: Diagnostic) -> NoReturn:
        raise PackError([*self.in_order(), last])

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Collect the mistakes of a PackError, and go on after the block, unless there are too many."""
        try:
            yield
        except PackError as error:
            if any(each.code == "too-many-mistakes" for each in error.diagnostics):
                raise
            self.extend(error.diagnostics)

    @contextmanager
    def deferring_unknown_names(self, defer: bool) -> Iterator[list[Diagnostic]]:
        """A block that, if `defer`, puts errors about unknown names in the yielded list, unreported.

        That is for when a file could not be read, since it may declare those names.
        """
        deferred: list[Diagnostic] = []
        self._deferred = deferred if defer else None
        try:
            yield deferred
        finally:
            self._deferred = None

    @property
    def errors(self) -> int:
        return sum(diagnostic.severity == "error" for diagnostic in self)

    def in_order(self) -> list[Diagnostic]:
        return sorted(self, key=lambda diagnostic: diagnostic.span)

    def refuse_errors(self) -> None:
        """Raise PackError, with the warnings too, if there is any error."""
        if self.errors:
            raise PackError(self.in_order())


def _is_about_a_name(diagnostic: Diagnostic) -> bool:
    fixed_words = ("unknown-key", "unknown-value", "unknown-rule", "unknown-anchor", "unknown-word")
    return diagnostic.code.startswith(("unknown-", "nothing-to-drop")) and diagnostic.code not in fixed_words
