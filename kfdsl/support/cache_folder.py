"""Where kfdsl keeps what it can work out again."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def cache_folder() -> Path | None:
    """The user's own folder for caches, or None if there is none that only they can use."""
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kfdsl"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
        # Caches are pickles, so whoever can write one can run code. Windows keeps a home folder private.
        is_private = sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
        if is_private and os.access(folder, os.W_OK):
            return folder
    return None
