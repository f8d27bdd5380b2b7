"""Where the grammars, the shipped packs, the recipes and the bots' weights are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds these folders inside the package; a checkout holds them beside it.
_ROOT = PACKAGE if (PACKAGE / "grammar").is_dir() else PACKAGE.parent

GRAMMARS = _ROOT / "grammar"
PACKS = _ROOT / "tiles"
RECIPES = _ROOT / "docs" / "recipes.md"
# Not named in the bots' own module: once that is compiled, its `__file__` is wrong while it is imported.
WEIGHTS = PACKAGE / "bots" / "greedy" / "weights.json"
_SHIPPED_FOLDERS = (f"{PACKS}{os.sep}", f"{PACKAGE}{os.sep}")


def is_shipped(file: str) -> bool:
    """Whether the file comes with kfdsl: a part of a shipped pack, or of the package itself."""
    return file.startswith(_SHIPPED_FOLDERS)
