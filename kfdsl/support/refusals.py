"""Why a request is not carried out, in one line for whoever made it."""

from collections.abc import Iterable

from kfdsl.support.diagnostics import Diagnostic, KfdslError, PackError


class Refused(KfdslError):
    """A request that is not carried out, and has changed nothing."""


class NotFound(Refused):
    """A request for a game, a tile or a piece that does not exist."""


def most_severe(diagnostics: Iterable[Diagnostic]) -> Diagnostic:
    return min(diagnostics, key=lambda each: each.severity != "error")


def message_of(error: KfdslError) -> str:
    if not isinstance(error, PackError):
        return str(error)
    first = most_severe(error.diagnostics)
    return f"{first.message} ({first.span.file}, line {first.span.line})"
