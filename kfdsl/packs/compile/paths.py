"""The paths by which a pack names its pictures and its font."""

from pathlib import PureWindowsPath

from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.yamlio.collector import Mistakes


def path_in_pack(written: LocatedText | None, what: str, example: str, mistakes: Mistakes) -> str | None:
    if written is None:
        return None
    # A Windows path takes both kinds of slash, and knows drive letters.
    path = PureWindowsPath(written)
    if path.anchor or ".." in path.parts or not path.name:
        message = f"{what} must lie inside the pack's folder"
        help = f"move it there, and give its path from this file, such as {example}"
        mistakes.append(Diagnostic("art-outside", message, written.span, help))
    return path.as_posix()
