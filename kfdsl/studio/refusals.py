"""Why the studio will not do what the page asked."""

from kfdsl.core.diagnostics import KfdslError, PackError


class Refused(KfdslError):
    """Nothing has changed."""


class NotFound(Refused):
    """There is no such game, tile or piece."""


def reason_of(error: KfdslError) -> str:
    if not isinstance(error, PackError):
        return str(error)
    first = min(error.diagnostics, key=lambda mistake: mistake.severity != "error")
    return f"{first.message} ({first.span.file}, line {first.span.line})"
