"""Where kfdsl keeps what it can work out again."""

import os
from contextlib import suppress
from pathlib import Path


def cache_folder() -> Path | None:
    """None if there is no such folder that may be written to."""
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kfdsl"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    return None
