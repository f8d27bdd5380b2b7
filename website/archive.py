"""Many files as one, which static/archive.js takes apart without copying: a line of JSON, and their bytes."""

import json
from pathlib import Path


def archive(files: dict[str, bytes]) -> bytes:
    sizes = [(name, len(data)) for name, data in files.items()]
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])


def files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if "__pycache__" not in path.parts and path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
