"""Bots that users write: finding the class, and saying what went wrong in it."""

from __future__ import annotations

import importlib
import inspect
import sys
import traceback
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from kfdsl.engine.game import View
from kfdsl.engine.moves.notation import read_move
from kfdsl.engine.moves.types import Move
from kfdsl.support.diagnostics import IllegalMove, KfdslError
from kfdsl.support.spelling import guess_or


class BadBot(KfdslError, ValueError):
    """The name is not that of a bot that can be seated."""


class BotFailed(KfdslError):
    """A user's bot raised an error, or gave no legal move."""


class UserBot:
    """A user's bot, whose answers are checked. Its class is given `seed` if it asks for one."""

    def __init__(self, name: str, seed: int) -> None:
        self._name = name
        made = _find_class(name)
        try:
            self._bot = made(seed=seed) if "seed" in inspect.signature(made).parameters else made()
        except (Exception, SystemExit) as error:
            raise BadBot(f"the bot {name} cannot be made: {_describe(error)}") from error

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        rules, names = view.table.rules, [player.name for player in view.table.players]
        try:
            answer = self._bot.choose(view, list(moves))
        except (Exception, SystemExit) as error:
            raise BotFailed(f"the bot {self._name} failed: {_describe(error)}") from error
        if not isinstance(answer, Move | str):
            raise BotFailed(f"the bot {self._name} gave {answer!r}: choose must return one of the moves")
        try:
            return moves[moves.index(read_move(answer, rules, names) if isinstance(answer, str) else answer)]
        except (IllegalMove, ValueError):
            raise BotFailed(f'the bot {self._name} chose "{answer}", which is not a legal move') from None


def _find_class(name: str) -> type:
    source, _, class_name = (part.strip() for part in name.rpartition(":"))
    if not source or not class_name.isidentifier():
        raise BadBot(f'"{name}" is not a bot: write a class of your own as file.py:Class or module:Class')
    module = _import(source)
    found = getattr(module, class_name, None)
    if not isinstance(found, type):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        way_out = guess_or(class_name, classes, "name the class after the colon")
        raise BadBot(f'{source} has no class called "{class_name}": {way_out}')
    if not callable(getattr(found, "choose", None)):
        raise BadBot(f"the bot {name} needs a method choose(self, view, moves)")
    return found


def _import(source: str) -> ModuleType:
    """Imports a file or a module. One that is not installed may be a file in the current folder."""
    is_file = source.lower().endswith(".py")
    path = Path(source if is_file else source.replace(".", "/") + ".py").expanduser()
    try:
        if path.is_file():
            return _run_file(path.resolve(), path.stat().st_mtime_ns)
        if not is_file:
            return importlib.import_module(source)
    except (Exception, SystemExit) as error:
        raise BadBot(f"{source} cannot be imported: {_describe(error)}") from error
    raise BadBot(f"there is no file {source}")


@lru_cache(32)
def _run_file(path: Path, changed: int) -> ModuleType:
    """The file as a module, which is run once, and again when the file has `changed`."""
    name = f"kfdsl_bot_{blake2b(bytes(path), digest_size=8).hexdigest()}"
    spec = spec_from_file_location(name, path, loader=SourceFileLoader(name, str(path)))
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    finally:
        sys.path.remove(str(path.parent))
    return module


def _describe(error: BaseException) -> str:
    """The error, with the last line of the user's own code that it passed through."""
    libraries = (str(Path(__file__).parents[1]), str(Path(traceback.__file__).parent), "<")
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(libraries)]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"
