"""The mistakes found in one run."""

from collections.abc import Iterable

from kfdsl.core.diagnostics import Diagnostic, PackError
from kfdsl.packs import limits


class Mistakes(list[Diagnostic]):
    """Holds each diagnostic once, and gives up on a file that is nothing but mistakes."""

    def append(self, diagnostic: Diagnostic) -> None:
        if diagnostic in self:
            return
        if len(self) >= limits.MISTAKES and diagnostic.severity == "warning":
            return
        if len(self) >= limits.MISTAKES and self.errors:
            message = f"checking stopped after {limits.MISTAKES} mistakes"
            last = Diagnostic("too-many-mistakes", message, diagnostic.span, "mend these, then check again")
            raise PackError([*self.in_order(), last])
        super().append(diagnostic)

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.append(diagnostic)

    @property
    def errors(self) -> int:
        return sum(diagnostic.severity == "error" for diagnostic in self)

    def in_order(self) -> list[Diagnostic]:
        return sorted(self, key=lambda diagnostic: diagnostic.span)

    def refuse_errors(self) -> None:
        """Raise PackError, with the warnings too, if there is any error."""
        if self.errors:
            raise PackError(self.in_order())
