"""A pack as one file: the zip of a folder pack, which may come from a stranger.

It holds only YAML, pictures and fonts, and extends only shipped packs and those inside it. So once it is
unpacked, it is an ordinary pack that reads nothing else. `tools/packing.py` gathers a pack's files for it.
"""

import posixpath
import re
import shutil
import unicodedata
import zlib
from collections.abc import Collection, Mapping
from functools import cache
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp
from typing import NoReturn

from kfdsl.packs.files import IGNORED_STARTS, SUFFIXES, is_yaml, real_path, shipped_packs, yaml_files
from kfdsl.packs.merge.layers import read_layer
from kfdsl.support.diagnostics import Diagnostic, LocatedText, PackError, Span
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.support.spelling import identifier, numbered
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_bytes, yaml_text
from kfdsl.yamlio.outputs import file_stem
from kfdsl.yamlio.reading import read_text_cached

SUFFIX = ".kfpack"
LARGEST = 100_000_000
LARGEST_UNPACKED = 200_000_000
MOST_FILES = 2500
LONGEST_PATH = 150
_MEDIA = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".ttf", ".otf", ".ttc")
_PART_OF_A_PATH = re.compile(r'(?![.~])[^\\/:*?"<>|]*[^\\/:*?"<>|. ]')  # as every system can hold it
_ENTRY = b"PK\x01\x02"
_DAMAGE = (zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def zipped(files: Mapping[str, bytes], name: str) -> bytes:
    """The file with these contents, by their paths. Raises PackError unless `unzipped` would take it."""
    import zipfile

    _check_list({path: len(data) for path, data in files.items()}, name)
    written = BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    _keep(written.tell(), LARGEST, "bytes", name)
    return written.getvalue()


def unzipped(data: bytes, name: str) -> dict[str, bytes]:
    """A file's contents by their checked relative paths. `name` is for messages. Raises PackError."""
    import zipfile

    _keep(len(data), LARGEST, "bytes", name)
    _keep(data.count(_ENTRY) // 2, MOST_FILES, "files", name)  # before the list of them is read
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            if len(sizes := {entry.filename: entry.file_size for entry in entries}) < len(entries):
                _refuse("it holds two files of one name", name)
            _check_list(sizes, name)
            if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                _refuse("it is not compressed in the usual way of a zip", name)
            # Only with a size does the reading stop early in an entry that lies about it.
            files = {entry.filename: archive.open(entry).read(entry.file_size) for entry in entries}
    except (zipfile.BadZipFile, *_DAMAGE):
        _refuse("it is damaged, or is another kind of file", name)
    texts = [path for path in files if is_yaml(path)]
    packs = {*texts, *(str(PurePosixPath(path).parent) for path in texts if _is_read(path))}
    if "." not in packs:
        _refuse("it has no .yaml file outside its folders", name)
    for path in texts:
        for parent in parents_named(yaml_text(files[path], f"{name}/{path}"), f"{name}/{path}"):
            is_shipped = re.fullmatch(r"[\w -]+", parent) and identifier(parent) in shipped_packs()
            if not is_shipped and posixpath.normpath(PurePosixPath(path).parent / parent) not in packs:
                _refuse(f'{path} extends "{parent}", which is neither inside it nor a shipped pack', name)
            if "\\" in parent or ":" in parent or "~" in parent:
                _refuse(f'{path} extends "{parent}", which is no plain path', name)
    return files


def parents_named(text: str, file: str) -> list[LocatedText]:
    """What one file extends. Raises PackError if it cannot be read, as a repair might then bring more."""
    mistakes = Mistakes()
    layer = read_layer([read_text_cached(text, file, mistakes)], mistakes)
    mistakes.refuse_errors()
    return list(layer.heading.extends)


def copy_into(folder: Path, name: str, files: Mapping[str, bytes]) -> Path:
    """Write unzipped files into a new folder there, unless an earlier copy is still the same."""
    copies = (folder / each for each in numbered(plain_stem(Path(name))))
    copy = next(each for each in copies if _is_free(each) or _is_copy(each, files))
    if not copy.exists():
        _write(copy, files)
    return copy


def plain_stem(path: Path) -> str:
    """A pack's name as that of a file or a folder that every system can hold."""
    return file_stem(identifier(path.stem)[: limits.NAME_LETTERS].strip("_") or "pack")


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and path.is_file()


def as_named(file: str) -> str:
    """The path of an unpacked file from its archive's name on. Any other stays as it is."""
    return re.sub(rf"^.*[\\/]kfdsl-\w+[\\/]tmp\w+[\\/](?=[^\\/]*\{SUFFIX}[\\/])", "", file)


def read_archive(path: Path) -> dict[str, bytes]:
    _keep(path.stat().st_size, LARGEST, "bytes", str(path))
    return unzipped(file_bytes(path, LARGEST), str(path))


def readable(pack: Path) -> Path:
    """The pack itself, or for an archive a folder of its files that lasts as long as this process."""
    return _unpacked(real_path(pack), stamp(pack), pack) if is_archive(pack) else pack


@cache
def _unpacked(real: Path, version: Stamp, path: Path) -> Path:
    files = read_archive(path)
    _write(folder := Path(mkdtemp(dir=_scratch().name), path.name), files)
    return folder


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="kfdsl-")


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    is_made = False
    try:
        folder.mkdir()
        is_made = True
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    except OSError as error:
        if is_made:
            shutil.rmtree(folder, ignore_errors=True)
        message = f"this folder cannot be written: {(error.strerror or str(error)).lower()}"
        raise PackError([Diagnostic("unwritable-file", message, Span(str(folder)))]) from None


def _is_free(folder: Path) -> bool:
    """Whether nothing has its name. A folder would hide a pack that is named without its suffix."""
    namesakes = [folder, *(folder.with_suffix(suffix) for suffix in SUFFIXES)]
    return folder.name not in shipped_packs() and not any(p.exists() or p.is_symlink() for p in namesakes)


def _is_copy(folder: Path, files: Mapping[str, bytes]) -> bool:
    return all(file.name in files for file in yaml_files(folder)) and all(
        (folder / path).is_file() and (folder / path).read_bytes() == data for path, data in files.items()
    )


def _check_list(sizes: Mapping[str, int], name: str) -> None:
    _keep(len(sizes), MOST_FILES, "files", name)
    _keep(sum(sizes.values()), LARGEST_UNPACKED, "bytes when unpacked", name)
    texts = [size for path, size in sizes.items() if is_yaml(path)]
    _keep(len(texts), limits.FILES, "YAML files", name)
    _keep(sum(texts), limits.PACK_BYTES, "bytes of YAML", name)
    for path in sizes:
        _keep(len(path), LONGEST_PATH, "letters in a path", name)
        if not path.isprintable() or not all(map(_is_portable, path.split("/"))):
            _refuse(f"{path!r} is no path that stays inside a folder on every system", name)
        if not path.lower().endswith((*SUFFIXES, *_MEDIA)):
            _refuse(f'"{path}" is not named as YAML, a picture or a font', name)
    _check_apart(sizes, name)


def _check_apart(paths: Collection[str], name: str) -> None:
    """Refuse files and folders that some system takes for one, as it ignores case."""
    folded = [unicodedata.normalize("NFC", path).casefold() for path in paths]
    taken = {str(folder) for path in folded for folder in PurePosixPath(path).parents}
    for path, plain in zip(paths, folded, strict=True):
        if plain in taken:
            _refuse(f'"{path}" has the name of another file or folder, but for capitals or accents', name)
        taken.add(plain)


def _is_portable(part: str) -> bool:
    stem = part.split(".")[0].rstrip()
    return bool(_PART_OF_A_PATH.fullmatch(part)) and file_stem(stem) == stem


def _is_read(path: str) -> bool:
    return not PurePosixPath(path).name.startswith(IGNORED_STARTS)


def _keep(amount: int, limit: int, what: str, name: str) -> None:
    if amount > limit:
        limits.refuse(f"this pack file has more {what} than the limit of {limit:,}", Span(name))


def _refuse(reason: str, name: str) -> NoReturn:
    help = '"kfdsl export pack" makes one of a pack whose pictures and font have plain names'
    raise PackError([Diagnostic("bad-pack-file", f"this is no sound pack file: {reason}", Span(name), help)])
