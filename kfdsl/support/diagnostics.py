"""Mistakes in what people write, and the places where they wrote them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, Self


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A stretch of a file. Lines and columns count from 1, and the end column is just past the text."""

    file: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.file, self.line, self.column, self.end_line, self.end_column)


class LocatedText(str):
    """Text that remembers where each of its characters was written."""

    span: Span
    _locator: Callable[[int, int], Span] | None

    def __new__(cls, text: str, span: Span, locator: Callable[[int, int], Span] | None = None) -> Self:
        written = super().__new__(cls, text)
        written.span = span
        written._locator = locator
        return written

    @classmethod
    def typed(cls, text: str, source: str = "<text>") -> Self:
        """One line that comes from no file, such as an argument."""
        return cls(text, Span(source, 1, 1, 1, len(text) + 1))

    def locate(self, start: int, end: int) -> Span:
        """The place of self[start:end]. Quoted and folded text needs a locator to find it."""
        if self._locator:
            return self._locator(start, end)
        file, line, column = self.span.file, self.span.line, self.span.column
        return Span(file, line, column + start, line, column + end)

    def __reduce__(self) -> tuple[type[Self], tuple[str, Span]]:
        return type(self), (str(self), self.span)

    def with_its_locator(self) -> tuple[type[Self], tuple[object, ...]]:
        """What to pickle to keep the locator too, which may hold the text of the whole file."""
        return type(self), (str(self), self.span, self._locator)


@dataclass(frozen=True, slots=True)
class Fix:
    """A repair. Only a certain one is applied without asking."""

    span: Span
    replacement: str
    certain: bool = False

    def title(self, replaced: str) -> str:
        """The label of a button that makes this repair. `replaced` is the text in its span."""
        if self.replacement.strip():
            new = " ".join(self.replacement.split())
            return "Mend the spacing" if new == " ".join(replaced.split()) else f"Write \u201c{new}\u201d"
        if self.replacement:
            return "Write spaces" if len(self.replacement) > 1 else "Write a space"
        is_visible = replaced.strip() and replaced.isprintable()
        return f"Delete \u201c{replaced.strip()}\u201d" if is_visible else "Delete the invisible character"


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a text in a designer's own words may mean: one sentence, or several where the text holds several.

    A guess is offered, and never applied.
    """

    sentences: tuple[str, ...]
    english: str
    is_guess: bool

    @property
    def written(self) -> str:
        """The sentences as the value of a key in YAML."""
        quoted = ", ".join(f'"{each}"' if "," in each else each for each in self.sentences)
        return f"[{quoted}]" if len(self.sentences) > 1 else self.sentences[0]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    help: str = ""
    severity: Literal["error", "warning"] = "error"
    related: tuple[tuple[Span, str], ...] = ()
    fix: Fix | None = None
    meanings: tuple[Meaning, ...] = ()  # of the text in `span`

    def __str__(self) -> str:
        way_out = f" ({self.help})" if self.help else ""
        return f"{self.span}: {self.severity}[{self.code}]: {self.message}{way_out}"


class KfdslError(Exception):
    """The root of every error that kfdsl raises on purpose."""


def own_fault(error: BaseException | None) -> str:
    """What people are told of an error that was not raised on purpose."""
    return f"a fault in kfdsl, not in your files: {error!r}"


class PackError(KfdslError):
    """A pack, position or saved game is at fault. `diagnostics` holds every mistake found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class IllegalMove(KfdslError):
    """The move is refused, and the game is as it was."""


class MalformedMove(IllegalMove):
    """The text is not a move, or names something that the game does not have."""


class AmbiguousMove(IllegalMove):
    """The text could mean several moves."""
