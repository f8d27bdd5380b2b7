"""Where the grammars, the shipped packs and the bots' weights are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds both folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammar"
PACKS = _ROOT / "tiles"
# Not named in the bots' own module: once that is compiled, its `__file__` is wrong while it is imported.
WEIGHTS = _PACKAGE / "bots" / "greedy" / "weights.json"
