"""Writing the files of an export."""

from collections.abc import Mapping
from pathlib import Path

from kfdsl.packs.art import art_paths
from kfdsl.packs.load import Pack
from kfdsl.render.measures import CannotExport
from kfdsl.yamlio.atomic_write import write_atomically


def write_folder(folder: Path, files: Mapping[str, bytes], pack: Pack) -> None:
    """Nothing is written if that would replace a file of the pack, or its art. Other files there stay."""
    kept = [path for path in (*pack.files, *art_paths(pack).values()) if path.exists()]
    for path in (folder / name for name in files):
        if path.exists() and any(map(path.samefile, kept)):
            raise CannotExport(f"{path} is part of the pack, and would be replaced: choose another folder")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, data)
