"""kfdsl: a workbench for designing Keyflower tiles and variants. `__all__` is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kfdsl.bots.registry import bot
    from kfdsl.engine.game import Game
    from kfdsl.packs.load import load
    from kfdsl.support.diagnostics import IllegalMove, PackError

__all__ = ["Game", "IllegalMove", "PackError", "bot", "load"]

# Imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "Game": "kfdsl.engine.game",
    "IllegalMove": "kfdsl.support.diagnostics",
    "PackError": "kfdsl.support.diagnostics",
    "bot": "kfdsl.bots.registry",
    "load": "kfdsl.packs.load",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'kfdsl' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
