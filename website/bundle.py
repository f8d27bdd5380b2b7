"""Starts the studio once, and packs what it used: as bytecode, with the caches that it filled.

What a start needs is in the archive `python`. The rest of each library comes when it is first imported.
"""

import marshal
import sys
from collections import defaultdict
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from tempfile import mkdtemp
from types import ModuleType
from typing import Any
from zipfile import ZipFile

from pyodide.ffi import to_js

from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from website.archive import archive, files_in
from website.server import CACHES, Site

LIBRARIES, STANDARD_LIBRARY = Path(__file__).parents[1], "/lib/python314.zip"
OUTPUT = Path("/bundled")
NOT_FOR_A_BROWSER = ("server", "serving", "processes", "cluster", "renew_worths")
READ_THEIR_SOURCE = ("anyio",)
UNCHECKED = MAGIC_NUMBER + b"\1" + bytes(11)  # the header of bytecode that is not held against its source


async def main() -> None:
    site = Site(mkdtemp())
    for path, query in (("", ""), ("/forms", ""), ("/tile.svg", "tile=inn")):
        answer = await site.answer("GET", f"/api/pack{path}", query, "", to_js(b""))
        assert answer[0] == 200, path
    for name in shipped_packs():
        open_pack(name)
    at_start = set(_loaded())
    for file in sorted((LIBRARIES / "kfdsl").rglob("[!_]*.py")):
        if file.stem not in NOT_FOR_A_BROWSER:
            import_module(".".join(file.relative_to(LIBRARIES).with_suffix("").parts))
    bytecode = {
        file: UNCHECKED + marshal.dumps(spec.loader.get_code(spec.name)) for file, spec in _loaded().items()
    }
    with ZipFile(STANDARD_LIBRARY) as old, ZipFile(OUTPUT / "python_stdlib.zip", "w") as new:
        for entry in old.infolist():
            code = bytecode.get(f"{STANDARD_LIBRARY}/{entry.filename}")
            data, entry.compress_type = code or old.read(entry), 0
            entry.filename += "c" if code else ""
            new.writestr(entry, data)
    for name, files in _archives(bytecode, at_start).items():
        (OUTPUT / name).write_bytes(archive(files))


def _loaded() -> dict[str, Any]:
    modules = [module for module in sys.modules.values() if type(module) is ModuleType]  # no lazy one
    specs = (module.__spec__ for module in modules)
    return {str(spec.origin): spec for spec in specs if spec and str(spec.origin).endswith(".py")}


def _archives(bytecode: dict[str, bytes], at_start: set[str]) -> dict[str, dict[str, bytes]]:
    archives: dict[str, dict[str, bytes]] = defaultdict(dict)
    archives["python"] = files_in(CACHES, f"{CACHES}/")
    started = {_package(Path(file)) for file in at_start if file.startswith(str(LIBRARIES))}
    for name, data in files_in(LIBRARIES).items():
        file, package = str(LIBRARIES / name), _package(LIBRARIES / name)
        is_own = package in ("kfdsl", "website")
        is_needed = is_own or file in at_start or (package in started and not name.endswith(".py"))
        files = archives["python" if is_needed else f"later-{package}"]
        if package in READ_THEIR_SOURCE and file in bytecode:
            files[cache_from_source(file)] = bytecode[file]
        elif file in bytecode:
            file, data = f"{file}c", bytecode[file]
        files[file] = data
    return archives


def _package(file: Path) -> str:
    name = file.relative_to(LIBRARIES).parts[0].removesuffix(".py")
    return "licences" if name.endswith(".dist-info") else name
