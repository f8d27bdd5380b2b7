"""What the browser does in place of threads, and of the libraries that are not compiled for it.

Import this before any of kfdsl's modules that has a replaceable function.
"""

import json
import sys
from concurrent.futures import Executor
from contextlib import suppress
from functools import lru_cache
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader, find_spec, module_from_spec
from math import inf
from pathlib import Path
from typing import Any
from unicodedata import bidirectional

import browser
import yaml
from pyodide.ffi import to_js
from yaml.scanner import ScannerError

from kfdsl.support.replaceable import REPLACEMENTS

SUFFIXES = {b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg", b"RIFF": ".webp", b"GIF8": ".gif"}
BY_DIRECTION = {bidirectional(letter): letter for letter in "a0$!\u05d0\u0627\u0660\u0300\u200b"}


class LaterPackages:
    """The last finder of modules. It fetches the part of a library that a start does not need."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if not browser.fetchPackage(name.partition(".")[0]):
            return None
        invalidate_caches()
        return PathFinder.find_spec(name, path)


def _put_off_pillow() -> None:
    """ReportLab and Pillow's own colours import PIL.Image, which fails without Pillow's compiled part.

    They never use it here, so it is imported lazily. Any use of it would still raise that ImportError.
    """
    spec = find_spec("PIL.Image")
    assert spec and spec.loader
    module = sys.modules[spec.name] = vars(sys.modules["PIL"])["Image"] = module_from_spec(spec)
    LazyLoader(spec.loader).exec_module(module)


def _ask(task: str, *arguments: object, data: bytes = b"") -> bytes:
    """The answer of a function of static/tasks.js. Raises OSError if that fails."""
    answer = browser.ask(task, to_js(json.dumps(arguments).encode() + b"\n" + data))
    if isinstance(answer, str):
        raise OSError(answer)
    return bytes(answer.to_bytes())


class Loader(yaml.BaseLoader):
    """PyYAML's parser in Python, taught to read tabs, a ? in brackets and escapes as libyaml does."""

    _read_as = {"\t": " "}  # noqa: RUF012

    def peek(self, index: int = 0) -> str:
        letter: str = self.buffer[self.pointer + index]
        return self._read_as.get(letter, letter)

    def scan_plain(self) -> Any:
        self._read_as = Loader._read_as | {"?": "_"}
        token = super().scan_plain()
        del self._read_as
        return token

    def scan_flow_scalar(self, style: str) -> Any:
        start = self.get_mark()
        with suppress(ValueError, OverflowError):
            (token := super().scan_flow_scalar(style)).value.encode()
            return token
        raise ScannerError("while parsing a quoted scalar", start, "invalid Unicode escape", self.get_mark())


def bidi_levels(text: str, right_to_left: bool) -> list[int]:
    """bidi-js misreads letters beyond U+FFFF, so each gives way to a shorter one of its direction."""
    short = (each if each <= "\uffff" else BY_DIRECTION[bidirectional(each) or "L"] for each in text)
    return list(_ask("levels", "".join(short), "rtl" if right_to_left else "ltr"))


def proven_optimum(points: list[int], rows: list[Any], most: list[int], whole: list[int], nodes: int) -> Any:
    def total(weights: dict[int, int]) -> str:
        return " ".join(f"{weight:+} x{unknown}" for unknown, weight in weights.items()) or "0 x0"

    lines = ["Maximize", total(dict(enumerate(points))), "Subject To"]
    lines += [f"{total(row)} >= {low}" for row, low, _ in rows if low > -inf]
    lines += [f"{total(row)} <= {high}" for row, _, high in rows]
    lines += ["Bounds", *(f"0 <= x{unknown} <= {high}" for unknown, high in enumerate(most))]
    lines += ["Generals", *(f"x{unknown}" for unknown, is_whole in enumerate(whole) if is_whole), "End"]
    values = json.loads(_ask("optimum", "\n".join(lines), nodes))
    return values and [round(values[f"x{unknown}"]["Primal"]) for unknown in range(len(most))]


@lru_cache(maxsize=256)
def _is_picture(path: Path, version: object) -> bool:
    return picture_suffix(path.read_bytes()) is not None


def is_small_enough(path: Path) -> bool:
    return _is_picture(path, (path.stat().st_mtime_ns, path.stat().st_size))


def picture_suffix(data: bytes) -> str | None:
    from kfdsl.packs.art import MOST_PIXELS

    suffix = next((suffix for start, suffix in SUFFIXES.items() if data.startswith(start)), None)
    return suffix if suffix and 0 < json.loads(_ask("area", data=data)) <= MOST_PIXELS else None


def cropped_png(path: Path, *shape: object) -> bytes:
    return _ask("cropped", *shape, data=path.read_bytes())


def png_reader(png: bytes) -> object:
    from reportlab.lib.utils import ImageReader

    class Pixels(ImageReader):
        """Pixels that the browser has decoded, in the form in which ReportLab keeps those from Pillow."""

        def __init__(self, mode: str, data: bytes, alpha: "Pixels | None" = None) -> None:
            self.mode, self._data, self._dataA, self.fileName = mode, data, alpha, "art"
            self._width, self._height = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])

    colours = bytearray(_ask("pixels", data=png))
    alpha = Pixels("L", bytes(colours[3::4]))
    del colours[3::4]
    return Pixels("RGB", bytes(colours), alpha)


class OneAfterAnother(Executor):
    map = staticmethod(map)  # type: ignore[assignment]


sys.meta_path.append(LaterPackages)
_put_off_pillow()
REPLACEMENTS["thread_pool"] = OneAfterAnother
REPLACEMENTS["_code_digest"] = lambda: "site"  # the caches come with the code that made them
REPLACEMENTS["libyaml_events"] = lambda text: yaml.parse(text, Loader)
for each in (bidi_levels, proven_optimum, is_small_enough, picture_suffix, cropped_png, png_reader):
    REPLACEMENTS[each.__name__] = each
