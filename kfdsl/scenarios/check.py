"""All that `check` and the editors say of a pack."""

from collections.abc import Iterable
from dataclasses import replace

from kfdsl.packs.files import Overlays
from kfdsl.packs.lints import check_pack
from kfdsl.packs.load import Pack, PackSource


def check_with_tests(
    pack: PackSource, settings: Iterable[str] = (), overlays: Overlays | None = None
) -> Pack:
    """The checked pack, with the mistakes in its tests too. These leave its ruleset fit to play."""
    checked = check_pack(pack, settings, overlays)
    if not checked.tests:
        return checked
    from kfdsl.scenarios.runner import mistakes_in_tests  # the engine is slow to import

    return replace(checked, diagnostics=(*checked.diagnostics, *mistakes_in_tests(checked)))
