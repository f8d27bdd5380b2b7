"""The exit statuses of all commands."""

from collections.abc import Iterable

from kfdsl.support.diagnostics import Diagnostic, Span

FINE = 0
BAD_CONTENT = 1
BAD_CALL = 2
INTERRUPTED = 130

_CODES_OF_THE_CALL = ("unknown-pack", "unwritable-file", "file-in-the-way")


def exit_status(diagnostics: Iterable[Diagnostic]) -> int:
    """The status for these mistakes. It blames the command line only if no error is in a file."""
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
    if not errors:
        return FINE
    is_the_call = all(error.code in _CODES_OF_THE_CALL or is_in_the_call(error.span) for error in errors)
    return BAD_CALL if is_the_call else BAD_CONTENT


def is_in_the_call(span: Span) -> bool:
    """Whether a place is on the command line. Its `file` is then the option with its value."""
    return span.file.startswith("--")
