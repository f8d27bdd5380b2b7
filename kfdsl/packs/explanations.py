"""What each diagnostic code means. The entries are in explanations/, in one YAML file for each area.

To add a code, add an entry with the keys of `Explanation` to any file there. The tests run its examples.
"""

from functools import cache
from pathlib import Path
from typing import Annotated

from kfdsl.support.diagnostics import Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import Several, Text, one_of
from kfdsl.yamlio.forms import YamlForm, fill, optional
from kfdsl.yamlio.nodes import MapNode, duplicate
from kfdsl.yamlio.reading import read_file

EXAMPLE_FILE = "example.yaml"
_FOLDER = Path(__file__).parent / "explanations"


class OtherFile(YamlForm):
    name: Text
    text: Text


class Explanation(YamlForm):
    """A code's text and example. `wrong` and `right` are example.yaml, before and after it is mended.

    `command` shows the mistake, or is "none" if no command can. If the mistake is in the command itself,
    `right_command` is the mended one. `beside` are further files that the example needs.
    """

    noun = "an explanation"

    summary: Text
    why: Text
    severity: Annotated[str, one_of("error", "warning")] = "error"
    wrong: Text | None = None
    right: Text | None = None
    command: Text | None = None
    right_command: Text | None = None
    beside: Several[OtherFile] = optional()

    @property
    def shown_by(self) -> str | None:
        return None if self.command == "none" else self.command or f"kfdsl check {EXAMPLE_FILE}"


@cache
def catalogue() -> dict[str, Explanation]:
    """Every code, in alphabetical order."""
    mistakes = Mistakes()
    entries = MapNode(Span(str(_FOLDER)))
    for path in sorted(_FOLDER.glob("*.yaml")):
        area = read_file(path, mistakes)
        for code, node in area.entries() if isinstance(area, MapNode) else ():
            if code in entries:
                mistakes.append(duplicate(code, entries.written[code]))
            entries.put(code, node)
    explanations = {code: fill(Explanation, entries[code], mistakes) for code in sorted(entries)}
    mistakes.refuse_errors()
    return {code: explanation for code, explanation in explanations.items() if explanation}
